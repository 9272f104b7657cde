"""The widget in which a student tests a mystery machine."""

from functools import partial

from slotwidget.catalog.mysteries import MachineLike, Mystery, advertised
from slotwidget.play.game import Game
from slotwidget.screens.bundles import bundle
from slotwidget.screens.inspector.inspector_screen import InspectorScreen
from slotwidget.widgets.bridge import GameWidget
from slotwidget.widgets.still import prompt_still
from slotwidget.widgets.traits import Published, Setting


class InspectorWidget(GameWidget[InspectorScreen, Game]):
    """A machine that may be rigged: a student pulls it, tests their pulls and gives a verdict.

    Args:
        machine: The machine as advertised, or a built-in one's name. A mystery brings its code.
        code: A code from `answer_key`. The truth is then never shown, and the game can be saved
            for `mark`. Without one, each widget draws a practice mystery, and tells the truth
            after the verdict.

    >>> sw.InspectorWidget()
    <InspectorWidget 'Classic bandit': a practice mystery>
    >>> sw.InspectorWidget("classic", "njmsv bhxjn")
    <InspectorWidget 'Classic bandit': mystery NJMSV-BHXJN>
    """

    _esm = bundle("inspector.js")

    code = Setting("The teacher's code; None for a practice mystery.")
    animate = Setting("Whether the reels spin, or just show the result.")

    _description = Published()

    def __init__(self, machine: MachineLike = "classic", code: str | None = None) -> None:
        if isinstance(machine, Mystery):
            code, machine = code or machine.code, machine.machine
        super().__init__(partial(InspectorScreen, advertised(machine)), {"code": code})

    @property
    def game(self) -> Game:
        """The game in play. It ends at the mystery's `pulls_needed`.

        >>> inspector = sw.InspectorWidget()
        >>> _ = inspector.game.play(1000)
        >>> sw.goodness_of_fit(inspector.game).pulls
        600
        """
        return self._game

    def __repr__(self) -> str:
        which = f"mystery {self.code}" if self.code else "a practice mystery"
        return f"<InspectorWidget {self._screen.advertised.name!r}: {which}>"

    def _still(self) -> str:
        task = "is it fair or rigged? Pull it, test your pulls, and give your verdict."
        return prompt_still("Inspector", f"{self._screen.advertised.name}: {task}")
