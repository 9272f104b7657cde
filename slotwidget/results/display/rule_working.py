"""The working of a row of the PAR sheet: how its ways were counted, and what they return."""

from fractions import Fraction

from slotwidget.analysis.counting.rule_counts import Matches, RuleCounts
from slotwidget.common.formatting import equals, percent
from slotwidget.common.wording import listed
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import in_view

_FEW_RIVALS = 3


def rule_working(counts: RuleCounts, index: int) -> str:
    """The working of the rule at this index."""
    if not counts.machine.rules[index].pays:
        return "A prize of 0 is no win, so it is not counted."
    if not counts.ways[index]:
        return ways_working(counts, index)
    return f"{ways_working(counts, index)} {_returning(counts, index)}"


def ways_working(counts: RuleCounts, index: int, *, is_brief: bool = False) -> str:
    """How the ways in which the rule pays are counted. In brief, many rivals go unnamed."""
    machine, ways = counts.machine, counts.ways[index]
    rule, lines = machine.rules[index], len(machine.lines)
    found = counts.matches(index)
    text = _sum(counts, rule.kind, found) + _less_higher_prizes(counts, index, found, is_brief)
    if rule.kind == "scatter":
        return text
    from_left = found.by_winner[index] * (lines // found.lines if lines else 1)
    if found.lines > 1:
        text = f"Over the {lines} lines, {text}"
    elif lines > 1:
        text = f"On each line, {text} {lines} lines make {from_left:,}."
    if machine.both_ways and rule.kind == "run":
        text = f"From the left: {text[0].lower()}{text[1:]} {_from_right(ways, from_left)}"
    return text


def _returning(counts: RuleCounts, index: int) -> str:
    """The steps from the rule's ways to its share of the return, in whole numbers."""
    machine, share = counts.machine, counts.shares[index]
    pays, ways = machine.rules[index].pays, counts.ways[index]
    prizes = int(share * machine.stake * counts.total_ways / pays)  # a doubled one counts twice
    per_stake = f" ÷ {machine.stake:,}" if machine.stake > 1 else ""
    total = f"It returns {pays:,} × {prizes:,} ÷ {counts.total_ways:,}{per_stake}"
    sign = "=" if (share * 1000).denominator == 1 else "≈"
    ending = f"{total} {sign} {percent(share)}."
    if prizes == ways:
        return ending
    return f"{_multiplying(machine, ways, prizes)} {ending}"


def _multiplying(machine: Machine, ways: int, prizes: int) -> str:
    """Why so many ways come to more than that many prizes."""
    if machine.ways:
        average = f"{prizes:,} ÷ {ways:,} {equals(Fraction(prizes, ways))}"
        return f"They pay {prizes:,} times in all: on average {average} ways to win at once."
    factor = machine.wild_multiplier
    if not machine.multipliers:
        with_wild = (prizes - ways) // (factor - 1)
        return (
            f"In {with_wild:,} of them {machine.wild} stands in and multiplies the prize by "
            f"{factor:,}, so they count as {ways - with_wild:,} + {with_wild:,} × {factor:,} = "
            f"{prizes:,}."
        )
    causes = [f"×{times:,} for each {name}" for name, times in machine.multipliers.items()]
    if factor > 1:
        causes.append(f"×{factor:,} if {machine.wild} stands in")
    return f"With the prize {listed(causes)}, those {ways:,} count as {prizes:,}."


def _from_right(ways: int, from_left: int) -> str:
    return (
        f"Reading from the right as well, with a run across every reel paid once, "
        f"makes {ways:,} in place of {from_left:,}."
    )


def _sum(counts: RuleCounts, kind: str, found: Matches) -> str:
    """The left side of the equation that gives the number of matches, if there is one to show."""
    if kind == "alike":
        every = counts.total_ways * found.lines
        return f"{every:,} in all − {every - found.by_winner.total():,} without = "
    if kind in ("any", "scatter"):
        where = "on the line" if kind == "any" else in_view(counts.machine)
        numbers = sorted(found.by_number.items())
        sign = " + "
        parts = [f"{ways:,} with {number} {where}" for number, ways in numbers if ways]
    else:
        sign = " × "
        parts = [f"{factor:,}" for factor in found.factors]
    return sign.join(parts) + " = " if len(parts) > 1 else ""


def _less_higher_prizes(counts: RuleCounts, index: int, found: Matches, is_brief: bool) -> str:
    """The number of matches in words, less those that other rules take."""
    matches, kept = found.by_winner.total(), found.by_winner[index]
    text = f"{matches:,} {'way matches' if matches == 1 else 'ways match'}."
    if matches == kept:
        return text
    rivals = [
        f"{ways:,} by {counts.machine.rules[rule].pattern}"
        for rule, ways in sorted(found.by_winner.items())
        if ways and rule != index
    ]
    rival = "A longer run" if counts.machine.ways and found.factors else "A prize at least as high"
    which = "" if is_brief and len(rivals) > _FEW_RIVALS else f" ({listed(rivals)})"
    return (
        f"{text} {rival} takes {matches - kept:,} of them{which}: "
        f"{matches:,} − {matches - kept:,} = {kept:,}."
    )
