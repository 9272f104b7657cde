"""The test of a student's own pulls, and whether what the student said follows from it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from slotwidget.catalog.mysteries import LEVEL
from slotwidget.classroom.exercises.typed import numbers_in
from slotwidget.classroom.faults import collect_errors
from slotwidget.classroom.fit import Fit, goodness_of_fit
from slotwidget.classroom.pool import Pool, by_student
from slotwidget.common.errors import SlotError, located
from slotwidget.common.watched import state_of
from slotwidget.common.wording import shown
from slotwidget.files.game_file import load_game
from slotwidget.play.game import Game


class Evidence(NamedTuple):
    label: str  # a student's name, or a file's
    code: str | None  # of the mystery that was played; a test of counts has none
    fit: Fit


def evidence_in(handed_in: Any, problems: list[str]) -> list[Evidence]:
    """A test for each game or Fit, given in any of the ways that `pool_games` takes."""
    things = handed_in.games if isinstance(handed_in, Pool) else handed_in
    found = []
    for label, thing in by_student(things, problems):
        with collect_errors(problems), located(str(label)):
            found.append(Evidence(str(label), *_tested(thing)))
    return found


def follows_from(p_value: float, verdict: str) -> bool:
    """A p-value that is shown as 0.05 could be either side of it, so either verdict will do."""
    return _as_shown(p_value) == LEVEL or (verdict == "rigged") == (p_value < LEVEL)


def is_reported_as(p_value: float, typed: object) -> bool:
    """Whether a student gave this p-value, to two decimal places or better."""
    try:
        numbers = numbers_in(str(typed))
    except SlotError:
        raise SlotError(
            f"Unknown p-value {shown(typed)}. Change it to a number, such as 0.03."
        ) from None
    return any(abs(number - p_value) <= 0.005 + 1e-12 for number in numbers)


def _tested(thing: Any) -> tuple[str | None, Fit]:
    if isinstance(thing, Fit):
        return None, thing
    if isinstance(thing, Mapping | list | tuple):
        raise SlotError("For a table of counts, give its test: goodness_of_fit(counts, machine).")
    game = thing if isinstance(thing, Game) else load_game(thing)
    if not (mystery := state_of(game).mystery):
        raise SlotError("This game was not played on a mystery. Ask for the one that was.")
    return mystery.code, goodness_of_fit(game)


def _as_shown(p_value: float) -> float:
    return float(f"{p_value:.2g}")
