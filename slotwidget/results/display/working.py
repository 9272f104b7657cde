"""How a row of the PAR sheet was counted, in words."""

from slotwidget.analysis.counting.rule_counts import Matches, RuleCounts
from slotwidget.common.wording import listed


def rule_working(counts: RuleCounts, index: int) -> str:
    machine, ways = counts.machine, counts.ways[index]
    rule, lines = machine.rules[index], len(machine.lines)
    if not rule.pays:
        return "A prize of 0 is no win, so it is not counted."
    found = counts.matches(index)
    text = _sum(counts, rule.kind, found) + _less_higher_prizes(counts, index, found)
    if rule.kind == "scatter":
        return text
    if found.lines > 1:
        text = f"Over the {lines} lines, {text}"
    elif lines > 1:
        text = f"On each line, {text} {lines} lines make {ways:,}."
    average = counts.shares[index] * machine.stake * counts.total_ways / ways if ways else rule.pays
    return text + f" Multipliers lift the average prize to {average}." * (average != rule.pays)


def _sum(counts: RuleCounts, kind: str, found: Matches) -> str:
    """The left side of the equation that gives the number of matches, if there is one to show."""
    if kind == "alike":
        every = counts.total_ways * found.lines
        return f"{every:,} in all − {every - found.by_winner.total():,} without = "
    if kind in ("any", "scatter"):
        where = "on the line" if kind == "any" else "in view"
        numbers = sorted(found.by_number.items())
        sign, parts = " + ", [f"{ways:,} with {number} {where}" for number, ways in numbers if ways]
    else:
        sign, parts = " × ", [f"{factor:,}" for factor in found.factors]
    return sign.join(parts) + " = " if len(parts) > 1 else ""


def _less_higher_prizes(counts: RuleCounts, index: int, found: Matches) -> str:
    matches, kept = found.by_winner.total(), found.by_winner[index]
    text = f"{matches:,} {'way matches' if matches == 1 else 'ways match'}."
    if matches == kept:
        return text
    rivals = [
        f"{ways:,} by {counts.machine.rules[rule].pattern}"
        for rule, ways in sorted(found.by_winner.items())
        if ways and rule != index
    ]
    return (
        f"{text} A prize at least as high takes {matches - kept:,} of them ({listed(rivals)}): "
        f"{matches:,} − {matches - kept:,} = {kept:,}."
    )
