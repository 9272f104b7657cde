"""The working of a row of the PAR sheet: how its ways were counted, in words."""

from slotwidget.analysis.counting.rule_counts import Matches, RuleCounts
from slotwidget.common.formatting import decimal
from slotwidget.common.wording import listed


def rule_working(counts: RuleCounts, index: int) -> str:
    """The working of the rule at this index."""
    machine, ways = counts.machine, counts.ways[index]
    rule, lines = machine.rules[index], len(machine.lines)
    if not rule.pays:
        return "A prize of 0 is no win, so it is not counted."
    found = counts.matches(index)
    text = _sum(counts, rule.kind, found) + _less_higher_prizes(counts, index, found)
    if rule.kind == "scatter":
        return text
    from_left = found.by_winner[index] * (lines // found.lines if lines else 1)
    if found.lines > 1:
        text = f"Over the {lines} lines, {text}"
    elif lines > 1:
        text = f"On each line, {text} {lines} lines make {from_left:,}."
    if machine.both_ways and rule.kind == "run":
        text = f"From the left: {text[0].lower()}{text[1:]} {_from_right(ways, from_left)}"
    average = counts.shares[index] * machine.stake * counts.total_ways / ways if ways else rule.pays
    if average == rule.pays:
        return text
    if machine.ways:
        return f"{text} On average it pays {decimal(average / rule.pays, 3)} ways to win at once."
    return f"{text} Multipliers lift the average prize to {average}."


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
        where = "on the line" if kind == "any" else "in view"
        numbers = sorted(found.by_number.items())
        sign = " + "
        parts = [f"{ways:,} with {number} {where}" for number, ways in numbers if ways]
    else:
        sign = " × "
        parts = [f"{factor:,}" for factor in found.factors]
    return sign.join(parts) + " = " if len(parts) > 1 else ""


def _less_higher_prizes(counts: RuleCounts, index: int, found: Matches) -> str:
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
    return (
        f"{text} {rival} takes {matches - kept:,} of them ({listed(rivals)}): "
        f"{matches:,} − {matches - kept:,} = {kept:,}."
    )
