"""Inclusion and exclusion, for the chance that none of several things goes wrong."""

from collections.abc import Sequence
from itertools import combinations

from slotwidget.common.exact_numbers import Number
from slotwidget.common.pen import Pen
from slotwidget.questions.terms import Term, in_a_row, joined
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.tutor import Tutor

_MOST_EVENTS = 6


def by_inclusion_and_exclusion(tutor: Tutor, events: Sequence[Term]) -> Derivation | None:
    """The chance that some likely events all happen, as that nobody gets their own hat."""
    if not 2 < len(events) <= _MOST_EVENTS or any(2 * tutor.solver.chance(x) <= 1 for x in events):
        return None
    failures = [joined("not", event) for event in events]
    hint = (
        f"This fails if {tutor.clause(failures[0])}, and in {len(events) - 1} other ways, which "
        "overlap. Use inclusion and exclusion."
    )
    steps, sums = [hint], []
    for size in range(1, len(events) + 1):
        chances = [tutor.solver.chance(in_a_row("and", x)) for x in combinations(failures, size)]
        if any(chances):
            sums.append(sum(chances))
            steps.append(f"Take the ways to fail {size} at a time: {_added(tutor, chances)}.")

    def formula(pen: Pen) -> str:
        return "1" + "".join(f" {'−+'[at % 2]} {pen.number(x)}" for at, x in enumerate(sums))

    worked = tutor.equation(formula, tutor.solver.chance(in_a_row("and", events)))
    return Derivation(hint, [*steps, f"Take those off and add them back, by turns: {worked}."])


def _added(tutor: Tutor, chances: list[Number]) -> str:
    def formula(pen: Pen) -> str:
        if len(chances) > 1 and len(set(chances)) == 1:
            return f"{len(chances)} × {pen.number(chances[0])}"
        return " + ".join(map(pen.number, filter(None, chances)))

    return tutor.equation(formula, sum(chances))
