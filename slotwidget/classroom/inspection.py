"""A student's inspection of one mystery: their pulls, their test and their verdict."""

import secrets
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

from slotwidget.catalog.mysteries import Mystery, Rigging, new_code, rigging_of
from slotwidget.classroom.pearson import Counts, Pearson, counts_by_reel, pearson
from slotwidget.common.checks import choice, flag, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import state_of
from slotwidget.files.game_file import game_from_json, game_to_json
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game

Finding: TypeAlias = Literal["fair", "rigged"]


class PullTest(NamedTuple):
    """The test by reel of a game's first so many pulls."""

    pulls: int
    counts: list[Counts]
    result: Pearson


class Ruling(NamedTuple):
    """A verdict, and the test that was on show when it was given."""

    finding: Finding
    test: PullTest


@dataclass(eq=False)
class Inspection:
    """Only a practice mystery tells its truth, and only after the verdict."""

    game: Game
    is_practice: bool
    test: PullTest | None = None
    _ruling: Ruling | None = None

    @staticmethod
    def begun(machine: Machine, code: str | None) -> "Inspection":
        """A game of just the pulls that are needed, with the chips to lose every one of them."""
        puzzle = Mystery(machine, new_code(machine, secrets.token_hex()) if code is None else code)
        pulls = puzzle.pulls_needed
        game = Game(puzzle, chips=pulls * machine.stake, max_pulls=pulls)
        return Inspection(game, is_practice=code is None)

    @property
    def mystery(self) -> Mystery:
        mystery = state_of(self.game).mystery
        if not mystery:
            raise SlotError("This game was not played on a mystery.")
        return mystery

    @property
    def code(self) -> str | None:
        """The teacher's code, if there is one."""
        return None if self.is_practice else self.mystery.code

    @property
    def is_tested(self) -> bool:
        """Whether the test takes in every pull so far."""
        return self.test is not None and self.test.pulls == self.game.pulls

    @property
    def ruling(self) -> Ruling | None:
        """The verdict. A teacher marks it against all the pulls, so for them a pull voids it."""
        if self._ruling and (self.is_practice or self._ruling.test.pulls == self.game.pulls):
            return self._ruling
        return None

    @property
    def tells_truth(self) -> bool:
        return self.is_practice and self.ruling is not None

    @property
    def rigging_told(self) -> Rigging | None:
        """The rigging, if there is any and the student may know it."""
        return rigging_of(self.mystery) if self.tells_truth else None

    def verdict_refusal(self) -> str | None:
        if self.tells_truth:
            return "You have seen the truth, so your verdict stands. Try another machine."
        if not self.is_tested:
            return 'Press "Test my pulls" first, so that your verdict rests on all of them.'
        return None

    def run_test(self) -> None:
        if not self.game.pulls:
            raise SlotError("There are no pulls to test yet. Make some first.")
        self.test = self._test_of(self.game.pulls)

    def give_verdict(self, finding: object) -> None:
        checked = _check_finding(finding)
        if refusal := self.verdict_refusal():
            raise SlotError(refusal)
        assert self.test
        self._ruling = Ruling(checked, self.test)

    def to_keys(self) -> dict[str, Any]:
        ruling = self.ruling
        return {
            "game": game_to_json(self.game),
            "is_practice": self.is_practice,
            "tested": self.test.pulls if self.test else None,
            "verdict": [ruling.finding, ruling.test.pulls] if ruling else None,
        }

    @staticmethod
    def from_keys(keys: dict[str, Any]) -> "Inspection":
        inspection = Inspection(game_from_json(keys["game"]), flag(keys["is_practice"], "practice"))
        inspection._retake(keys["tested"], keys["verdict"])
        return inspection

    def _retake(self, tested: int | None, verdict: tuple[str, int] | None) -> None:
        if tested is not None:
            self.test = self._test_of(tested)
        if verdict is not None:
            finding, pulls = verdict
            self._ruling = Ruling(_check_finding(finding), self._test_of(pulls))

    def _test_of(self, pulls: int) -> PullTest:
        whole(pulls, "The number of pulls tested", 1, self.game.pulls)
        entries = state_of(self.game).positions()
        stops = [entry.stops for entry in entries if entry.action == "pull"][:pulls]
        counts = counts_by_reel(self.game.machine, stops)
        return PullTest(pulls, counts, pearson(counts, pulls))


def _check_finding(finding: object) -> Finding:
    return cast(Finding, choice(finding, get_args(Finding), "verdict"))
