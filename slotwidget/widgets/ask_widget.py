"""The widget in which a student types a problem, and sees it worked out and played."""

from typing import Any

from slotwidget.experiments.setups.setup import Setup
from slotwidget.screens.bundles import bundle
from slotwidget.screens.setup_screen import SetupScreen
from slotwidget.widgets.bridge import ScreenWidget
from slotwidget.widgets.still import prompt_still
from slotwidget.widgets.traits import Setting


class AskWidget(ScreenWidget[SetupScreen]):
    """Boxes for a set-up and a question, with the answer, its working, and trials to play.

    Args:
        setup: Some lines that say what is random, or an `experiment`. The last may be the question.
        question: As for `ask`. With neither argument, the widget opens on an example.

    Each is also a trait, which holds text. A new set-up drops a question that does not fit it.

    >>> box = sw.AskWidget("roll 2 dice", "P(sum(dice) = 7)")
    >>> box.setup = "roll 3 dice"
    >>> print(sw.ask(box.setup, box.question).value)
    5/72
    """

    _esm = bundle("setup.js")

    setup = Setting("The last set-up that could be read.")
    question = Setting("The last question that could be read.")

    def __init__(
        self, setup: str | Setup | None = None, question: str | None = None, **traits: Any
    ) -> None:
        super().__init__(SetupScreen, {"setup": setup, "question": question} | traits)

    def __repr__(self) -> str:
        return f"<AskWidget: {self._problem}>"

    @property
    def _problem(self) -> str:
        screen = self._screen
        parts = [screen.experiment.name if screen.experiment.text else "", screen.question]
        return "; ".join(part for part in parts if part)

    def _still(self) -> str:
        return prompt_still("Ask", self._problem)
