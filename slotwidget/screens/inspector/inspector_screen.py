"""A mystery machine to pull, test and judge. A teacher's code never gives its truth away."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypedDict

from slotwidget.catalog.mysteries import Mystery
from slotwidget.classroom.inspection import Finding, Inspection
from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted
from slotwidget.files.game_file import game_to_json
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.play.session import Session
from slotwidget.questions.pictures.shapes import Picture
from slotwidget.screens.inspector.count_bars import count_bars
from slotwidget.screens.inspector.findings import Findings, findings_of
from slotwidget.screens.screen import Part, ScreenWithGame
from slotwidget.screens.slot import protocol
from slotwidget.screens.slot.controller import SlotScreen

_NARROWEST, _WIDEST = 240, 900


class InspectorSnapshot(TypedDict):
    revision: int
    machine: protocol.Snapshot  # with a revision of its own, which a test or a verdict leaves alone
    findings: Findings


class State(TypedDict, total=False):
    _snapshot: InspectorSnapshot
    _description: protocol.Description


class _Lever(Part):
    """All that a view can do to the machine. No large bet or Exit can cut the pulls short."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def on_pull(self, bet: str = "1") -> None:
        self._game.pull()


class InspectorScreen(ScreenWithGame[Game]):
    """The machine is the advertised one. Without a `code`, it draws a practice mystery of it."""

    OPTIONS: ClassVar = ("code", "animate")
    SWITCHES: ClassVar = {}
    MOVES = ("machine/pull", "pull_to", "test", "verdict", "another")

    inspection: Inspection

    def __init__(self, advertised: Machine, settings: Mapping[str, Any]) -> None:
        self.advertised = advertised
        self.set_aside: dict[str, Inspection] = {}  # by code, so that no homework is lost
        self.machine = SlotScreen({"machine": advertised, "machines": [], "tabs": ["Play"]})
        self._snapshot_inputs: object = None
        self._show(Inspection.begun(advertised, None))
        super().__init__(settings, lock=self.machine.lock)
        self.machine.listener = lambda _: self._publish_whole()

    @property
    def game(self) -> Game:
        return self.inspection.game

    def parts(self) -> Mapping[str, Part]:
        return {"machine": _Lever(self.game)}

    def resume(self, inspection: Inspection) -> None:
        """Carry on with an inspection. One that it replaces is set aside, if it has a code."""
        with self.lock:
            if self.inspection.code:
                self.set_aside[self.inspection.code] = self.inspection
            if inspection.code:
                self.set_aside.pop(inspection.code, None)
            self._show(inspection)

    def on_pull_to(self, pulls: int) -> None:
        """Make up the pulls to exactly this many."""
        made = self.game.pulls
        if whole(pulls, "The number of pulls", 1) <= made:
            raise SlotError(f"You have already made {counted(made, 'pull')}.")
        state_of(self.game).check_allowed("pull")
        self.game.play(pulls - made)

    def on_test(self) -> None:
        self.inspection.run_test()
        self.publish()

    def on_picture(self, width: float) -> Picture | None:
        with self.lock:
            test, rigging = self.inspection.test, self.inspection.rigging_told
        room = min(max(width, _NARROWEST), _WIDEST)
        return count_bars(test.counts, rigging, room) if test else None

    def on_verdict(self, finding: Finding) -> None:
        self.inspection.give_verdict(finding)
        self.publish()

    def on_another(self) -> None:
        self.configure({"code": None}, restart=True)

    def on_code(self, code: str) -> None:
        if not code.strip():
            raise SlotError("Type the ten characters of your teacher's code first.")
        self.configure({"code": code})

    def on_save(self) -> protocol.Download:
        if not (code := self.inspection.code):
            raise SlotError("A practice machine has nothing to hand in. Use your teacher's code.")
        return {"name": f"mystery-{code}.json", "text": game_to_json(self.game)}

    def publish(self) -> None:
        with self.lock:
            self.machine.publish()
            self._publish_whole()

    def close(self) -> None:
        self.machine.close()
        super().close()

    def changed_state(self, afresh: bool) -> State:
        findings, snapshot = findings_of(self.inspection), self.machine.state["_snapshot"]
        inputs = (snapshot["revision"], findings)
        if inputs == self._snapshot_inputs and not afresh:
            return State()
        self._snapshot_inputs = inputs
        self.revision += 1
        snapshot = snapshot | {"message": snapshot["message"] | {"detail": self._prompt()}}
        state = State(
            _snapshot=InspectorSnapshot(revision=self.revision, machine=snapshot, findings=findings)
        )
        if afresh or snapshot["described"] != self.state.get("_description", {}).get("revision"):
            plain = {"name": self.advertised.name, "menu": [], "asksBet": False, "followUps": []}
            state["_description"] = self.machine.state["_description"] | plain
        return state

    def _prompt(self) -> str:
        """In place of the machine's own, which speaks of bets and follow-ups."""
        if not self.game.pulls:
            return "Pull, and watch for a symbol that lags."
        ending = "in all" if state_of(self.game).refusal("pull") else "so far"
        return f"That makes {counted(self.game.pulls, 'pull')} {ending}."

    def _publish_whole(self) -> None:
        super().publish()

    def _show(self, inspection: Inspection) -> None:
        self.inspection = inspection
        self.machine.session = Session()  # so that it keeps no earlier game
        self.machine.resume(inspection.game)

    def _option(self, name: str) -> Any:
        return self.inspection.code if name == "code" else self.machine.read(name)

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        code = self._checked_code(options.get("code", self.inspection.code))
        if "animate" in options:
            self.machine.configure({"animate": options["animate"]})
        if restart:
            self.resume(Inspection.begun(self.advertised, code))
        elif code != self.inspection.code:
            earlier = self.set_aside.get(code) if code else None
            self.resume(earlier or Inspection.begun(self.advertised, code))
        return []

    def _checked_code(self, code: Any) -> str | None:
        """A code as it is printed. A blank one is none."""
        if code is None or (isinstance(code, str) and not code.strip()):
            return None
        return Mystery(self.advertised, code).code
