"""A slot machine's structure, from which the working of its questions is derived."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from slotwidget.analysis.counting.rule_counts import rule_counts
from slotwidget.common.wording import listed
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.reel import Reel, counts_in_view
from slotwidget.questions.structure import PayLine, PayTable, ReelCounts, Structure, Urn
from slotwidget.questions.terms import Count, ItemIs, Named, Term
from slotwidget.results.display.rule_working import ways_working


def structure_of(machine: Machine) -> Structure:
    first, *others = map(_copies, machine.reels)
    are_alike = all(copies == first for copies in others)
    urns = {"": Urn(first, len(machine.reels), replace=True)} if are_alike else {}
    pay_table = cache(partial(_pay_table, machine))  # several rules of working each ask for it
    return Structure(
        urns=urns,
        pay_table=lambda known: pay_table(tuple(known)),
        reel_sizes=[sum(reel.weights) for reel in machine.reels],
        reel_counts=partial(_reel_counts, machine),
    )


def _copies(reel: Reel) -> Counter[str]:
    copies: Counter[str] = Counter()
    for symbol, weight in zip(reel.strip, reel.weights, strict=True):
        copies[symbol] += weight
    return copies


def _pay_table(machine: Machine, known: Sequence[ItemIs]) -> PayTable | None:
    if is_free(machine):
        return None
    if any(item.row is not None for item in known):
        return None
    reels = list(machine.reels)
    for item in known:
        reel = reels[item.position]
        stops = zip(reel.strip, reel.weights, strict=True)
        weights = [weight if symbol in item.labels else 0 for symbol, weight in stops]
        reels[item.position] = Reel(reel.strip, weights)
    counts = rule_counts(machine.replace(reels=reels) if known else machine)
    lines = []
    for index, rule in enumerate(machine.rules):
        if rule.pays and counts.ways[index]:
            paid = int(counts.shares[index] * machine.stake * counts.total_ways)
            counting = ways_working(counts, index, is_brief=True)
            lines.append(PayLine(rule.pattern, rule.pays, counts.ways[index], counting, paid))
    return PayTable([sum(reel.weights) for reel in reels], lines, scorer_of(machine).stake_back)


def _reel_counts(machine: Machine, variable: Term) -> ReelCounts | None:
    if isinstance(variable, Count):
        rows = machine.rows if variable.in_view else 1
        stops = _stops_showing(machine, variable.labels, rows)
        return ReelCounts(listed(variable.names, "or"), stops, lambda number: number)
    if isinstance(variable, Named) and variable.name == "free_spins" and machine.free_spins:
        scorer = scorer_of(machine)
        stops = _stops_showing(machine, scorer.trigger, machine.rows)
        return ReelCounts(machine.free_spins.scatter, stops, lambda number: scorer.awards[number])
    return None


def _stops_showing(machine: Machine, symbols: frozenset[str], rows: int) -> list[Counter[int]]:
    """For each reel, the weight of the stops that show each number of some symbols."""
    reels = []
    for reel in machine.reels:
        stops: Counter[int] = Counter()
        shown = counts_in_view(symbols, reel, rows).tolist()
        for number, weight in zip(shown, reel.weights, strict=True):
            stops[number] += weight
        reels.append(+stops)
    return reels
