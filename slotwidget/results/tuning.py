"""Whole-number prizes that give a machine a chosen return."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.analysis.prize_search import whole_prizes
from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common.checks import exact, whole
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.formatting import percent
from slotwidget.common.names import name_key
from slotwidget.common.wording import shown, suggestion
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine, with_prizes
from slotwidget.results.odds import odds

CLOSE_ENOUGH = Fraction(1, 200)
_HIGHEST_TARGET = 10
_ROUNDS = 4


def tune(machine: MachineLike, *, rtp: float | Fraction, rule: int | str | None = None) -> Machine:
    """A machine whose prizes bring the return of its pulls as near to `rtp` as they can.

    Its name gives the return reached. If that is over half a point away, a warning says so.

    Args:
        machine: A `Machine`, a mystery, or a built-in machine's name. Its reels and rules are
            kept, and its prizes keep their order and, roughly, their proportions.
        rtp: The target, such as 0.95.
        rule: The one row of the pay table that may change: its index, or its left side.

    >>> sw.tune(sw.classic(), rtp=1, rule=0).rules[0].pays
    36
    """
    machine, target = with_prizes(advertised(machine)), _check_target(rtp)
    tuned = nearest_machine(machine, target, rule)
    if note := shortfall(tuned, target):
        warn(note)
    reached = f", tuned to {percent(odds(tuned).rtp)}"
    name = re.sub(r", tuned to \S+$", "", machine.name)[: limits.TITLE_LENGTH - len(reached)]
    return tuned.replace(name=name + reached)


def nearest_machine(machine: Machine, target: Fraction, rule: int | str | None) -> Machine:
    """The machine whose return is nearest a target, by changing one rule's prize or all."""
    if rule is None:
        return _tune_all(machine, target)
    return _tune_one(machine, target, _rule_index(machine, rule))


def shortfall(tuned: Machine, target: Fraction) -> str:
    """A note on why the target was missed, if it was missed by much."""
    reached = odds(tuned).rtp
    if abs(reached - target) <= CLOSE_ENOUGH:
        return ""
    return (
        f"The nearest that these whole-number prizes come to {percent(target)} is "
        f"{percent(reached)}. A larger stake, or more different prizes, would allow finer steps."
    )


def _check_target(rtp: object) -> Fraction:
    target = exact(rtp)
    if target is None or not 0 < target <= _HIGHEST_TARGET:
        raise SlotError(
            f"rtp must be above 0 and at most {_HIGHEST_TARGET}, not {shown(rtp)}. "
            "Write 0.95 for 95%."
        )
    return target


def _rule_index(machine: Machine, rule: int | str) -> int:
    if not isinstance(rule, str):
        return whole(rule, "The rule's index", most=len(machine.rules) - 1)
    typed = name_key(" ".join(rule.split()))
    for index, each in enumerate(machine.rules):
        if typed in (name_key(each.pattern), name_key(str(each))):
            return index
    patterns = [each.pattern for each in machine.rules]
    raise SlotError(f"The pay table has no rule {shown(rule)}. {suggestion(rule, patterns)}")


def _paying(machine: Machine, prizes: Mapping[int, int]) -> Machine:
    """The machine with new prizes for the rules at some indices."""
    rules = [replace(rule, pays=prizes.get(at, rule.pays)) for at, rule in enumerate(machine.rules)]
    return machine.replace(paytable=rules)


def _out_of_reach(target: Fraction, why: str) -> SlotError:
    return SlotError(f"A return of {percent(target)} is out of reach: {why}.")


def _tune_one(machine: Machine, target: Fraction, index: int) -> Machine:
    def rtp_at(prize: int) -> Fraction:
        return odds(_paying(machine, {index: prize})).rtp

    pattern, least, most = machine.rules[index].pattern, rtp_at(1), rtp_at(limits.PRIZE)
    if least == most:
        raise _out_of_reach(target, f"{pattern} never comes up, so its prize changes nothing")
    if not least - CLOSE_ENOUGH <= target <= most + CLOSE_ENOUGH:
        end = f"1, it is {percent(least)}" if target < least else f"the most, it is {percent(most)}"
        raise _out_of_reach(target, f"even if {pattern} pays {end}")
    high = 1
    while rtp_at(high) < target and high < limits.PRIZE:  # a higher prize never lowers the return
        high = min(high * 16, limits.PRIZE)
    low = max(high // 16, 1)
    while low < high:  # by hand, since bisect stops at 2**31 in a web page
        middle = (low + high) // 2
        if rtp_at(middle) < target:
            low = middle + 1
        else:
            high = middle
    prize = min({max(high - 1, 1), high}, key=lambda each: (abs(rtp_at(each) - target), each))
    return _paying(machine, {index: prize})


def _tune_all(machine: Machine, target: Fraction) -> Machine:
    if not odds(machine).rtp:
        raise _out_of_reach(target, "no rule ever pays")
    levels = sorted({rule.pays for rule in machine.rules if rule.pays})
    level_of = {at: levels.index(rule.pays) for at, rule in enumerate(machine.rules) if rule.pays}

    def with_levels(prizes: list[int]) -> Machine:
        return _paying(machine, {at: prizes[level] for at, level in level_of.items()})

    lowest = odds(with_levels(list(range(1, len(levels) + 1)))).rtp
    if target < lowest - CLOSE_ENOUGH:
        raise _out_of_reach(target, f"the smallest prizes in this order return {percent(lowest)}")
    # The return is linear in the prizes unless multipliers change which rule wins a line.
    tried = [machine]
    for _ in range(_ROUNDS):
        pull, rates = whole_pull(tried[-1]), np.zeros(len(levels))
        for at, level in level_of.items():
            rates[level] += pull.shares[at] / pull.machine.rules[at].pays
        fixed = pull.rtp - sum(pull.shares)
        prizes = whole_prizes(np.array(levels, np.float64), rates, float(target - fixed))
        if prizes[-1] > limits.PRIZE:
            raise _out_of_reach(target, f"it needs a prize above {limits.PRIZE:,}")
        if (candidate := with_levels(prizes)) in tried:
            break
        tried.append(candidate)
    return min(tried, key=lambda each: abs(odds(each).rtp - target))
