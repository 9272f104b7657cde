"""The derivation of a measure, which both its working and its hint come from."""

from contextlib import suppress
from typing import cast

from slotwidget.common.errors import SlotError
from slotwidget.questions.terms import Measure, rewritten
from slotwidget.questions.working.chance_rules import derive_chance
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.distribution_rules import by_distribution
from slotwidget.questions.working.mean_rules import derive_moment
from slotwidget.questions.working.quantile_rules import derive_quantile
from slotwidget.questions.working.tutor import Tutor

_MOST_IN_A_PICTURE = 36


def derivation_of(tutor: Tutor, measure: Measure) -> Derivation | None:
    """None if no rule fits, or if the results are so few that it is best just to count them."""
    measure = cast(Measure, rewritten(measure, tutor.structure.spelt_out))
    subject = measure.subjects[0]
    if measure.name in ("median", "quantile"):
        return derive_quantile(tutor, measure)
    if tutor.solver.experiment.hypotheses:
        return None
    with suppress(SlotError):
        if measure.repeat:
            is_plain = measure.name == "P" and not measure.given
            return by_distribution(tutor, subject) if is_plain else None
        if _is_easily_counted(tutor, measure):
            return None
        if measure.name == "P":
            return derive_chance(tutor, subject, measure.given)
        if measure.name in ("E", "Var", "SD") and not measure.given:
            return derive_moment(tutor, "E" if measure.name == "E" else "Var", subject)
    return None


def _is_easily_counted(tutor: Tutor, measure: Measure) -> bool:
    if not tutor.structure.counts_results:
        return False
    return tutor.solver.space(*measure.terms).total <= _MOST_IN_A_PICTURE
