"""An inspection as a view is told of it: the test, the verdict and, if it may be, the truth."""

from collections.abc import Sequence
from typing import TypedDict

from slotwidget.catalog.mysteries import LEVEL
from slotwidget.classroom.inspection import Finding, Inspection, PullTest, Ruling
from slotwidget.classroom.pearson import is_sound, power
from slotwidget.common.formatting import decimal, nonzero_decimal, rounded
from slotwidget.common.wording import counted

_LOW_POWER, _ENOUGH_POWER = 0.2, 0.9
_LEAST_IN_DECIMALS = 1e-6  # below this, `rounded` writes a power of ten


class Target(TypedDict):
    pulls: int
    label: str


class ShownTest(TypedDict):
    pulls: int
    title: str
    statistic: str
    degrees: str
    pValue: str
    meaning: str
    caution: str  # that there are too few pulls
    outdated: str


class ShownVerdict(TypedDict):
    finding: Finding
    headline: str
    isRight: bool | None  # None for a teacher's code
    remarks: Sequence[str]


class Findings(TypedDict):
    code: str | None  # the teacher's
    pulls: int
    needed: int
    targets: Sequence[Target]
    test: ShownTest | None
    verdictRefusal: str | None
    verdict: ShownVerdict | None


def findings_of(inspection: Inspection) -> Findings:
    needed, test, ruling = inspection.mystery.pulls_needed, inspection.test, inspection.ruling
    verdict = None
    if ruling:
        verdict = _truth(inspection, ruling) if inspection.tells_truth else _to_hand_in(ruling)
    return Findings(
        code=inspection.code,
        pulls=inspection.game.pulls,
        needed=needed,
        targets=[Target(pulls=n, label=f"Pull to {n:,}") for n in (needed // 10, needed)],
        test=_shown_test(inspection, test) if test else None,
        verdictRefusal=inspection.verdict_refusal(),
        verdict=verdict,
    )


def _shown_test(inspection: Inspection, test: PullTest) -> ShownTest:
    statistic, degrees, p_value, method = test.result
    caution = outdated = ""
    if power(inspection.game.machine, test.pulls) < _ENOUGH_POWER:
        needed = inspection.mystery.pulls_needed
        caution = f"Too few pulls: a good test takes {needed:,}. {_power(inspection, test)}"
    if not inspection.is_tested:
        pulls = counted(inspection.game.pulls, "pull")
        outdated = f'Out of date: you have now made {pulls}. Press "Test my pulls" again.'
    return ShownTest(
        pulls=test.pulls,
        title=f"Chi-square test of your {counted(test.pulls, 'pull')}",
        statistic=decimal(statistic),
        degrees=f"{degrees:,}",
        pValue=_plain(p_value),
        meaning=(
            "The p-value is the chance that a fair machine gives a statistic at least this large. "
            f"It comes from {method}."
        ),
        caution=caution,
        outdated=outdated,
    )


def _to_hand_in(ruling: Ruling) -> ShownVerdict:
    """It does not say whether the verdict follows from the test, since that is what is marked."""
    finding, test = ruling
    return ShownVerdict(
        finding=finding,
        headline=f"You say that this machine is {finding}.",
        isRight=None,
        remarks=[
            f"That rests on {counted(test.pulls, 'pull')} and a p-value of "
            f"{_plain(test.result.p_value)}. Save your game, and hand in that file with your "
            "verdict and your p-value. Your teacher has the truth."
        ],
    )


def _truth(inspection: Inspection, ruling: Ruling) -> ShownVerdict:
    rigging, (finding, test) = inspection.rigging_told, ruling
    truth = "This machine is fair."
    if rigging:
        truth = (
            f"This machine is rigged: on reel {rigging.reel + 1}, {rigging.symbol} comes up half "
            "as often as it should."
        )
    is_right = finding == ("rigged" if rigging else "fair")
    return ShownVerdict(
        finding=finding,
        headline=f"You said {finding}, and that is {'right' if is_right else 'wrong'}. {truth}",
        isRight=is_right,
        remarks=[_soundness(ruling, is_right), _luck(inspection, test, is_rigged=bool(rigging))],
    )


def _soundness(ruling: Ruling, is_right: bool) -> str:
    finding, test = ruling
    p_value = test.result.p_value
    basis = f"After {counted(test.pulls, 'pull')} the p-value was {_plain(p_value)}"
    if is_sound("fair", p_value) and is_sound("rigged", p_value):
        return f"{basis}, right on the line, so either verdict follows from the test."
    basis += f", which is {'below' if p_value < LEVEL else 'above'} {LEVEL}"
    if is_sound(finding, p_value):
        return f"Your verdict followed from the test. {basis}."
    guess = " You were right by luck." if is_right else ""
    return f"Your verdict did not follow from the test. {basis}.{guess}"


def _luck(inspection: Inspection, test: PullTest, is_rigged: bool) -> str:
    """What the test did, and how often it does that."""
    false_alarms = f"The test accuses about 1 fair machine in {1 / LEVEL:.0f}"
    caught = _power(inspection, test)
    share = power(inspection.game.machine, test.pulls)
    is_alarm = test.result.p_value < LEVEL
    if is_alarm and not is_rigged:
        return f"The alarm was bad luck. {false_alarms}, however many pulls you make."
    if is_alarm:
        return f"The test {'was lucky to catch' if share < 1 / 2 else 'caught'} it. {caught}"
    if is_rigged:
        cause = "for want of pulls" if share < _ENOUGH_POWER else "by bad luck"
        return f"The test missed it, {cause}. {caught}"
    strength = "weak" if share < _ENOUGH_POWER else "strong"
    return f"Passing the test was {strength} evidence that it is fair. {caught}"


def _power(inspection: Inspection, test: PullTest) -> str:
    share = power(inspection.game.machine, test.pulls)
    if 0 < share < _LOW_POWER:
        caught = f"only about 1 rigged machine in {1 / share:,.0f}"
    elif (percent := round(100 * share)) == 100:
        caught = "over 99% of rigged machines"
    else:
        caught = f"about {percent}% of rigged machines"
    return f"With {counted(test.pulls, 'pull')} the test catches {caught}. That is its power."


def _plain(p_value: float) -> str:
    """The figures that `goodness_of_fit` shows, but never with a power of ten."""
    return nonzero_decimal(p_value) if p_value < _LEAST_IN_DECIMALS else rounded(p_value, 2)
