"""The chance of so many of a symbol, where the reels differ or more than one row counts."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import product

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.pen import Pen
from slotwidget.common.wording import counted, listed
from slotwidget.questions.space import Space
from slotwidget.questions.structure import ReelCounts
from slotwidget.questions.terms import Term, leaves
from slotwidget.questions.working.derivation import MOST_CASES, Case, Derivation, add_up
from slotwidget.questions.working.selections import so_many
from slotwidget.questions.working.tutor import Tutor

_MOST_SPREADS = 1024
_MOST_PRODUCTS = 10  # in one line


def reel_by_reel(tutor: Tutor, event: Term) -> Derivation | None:
    variables = leaves(event)
    reels = tutor.structure.reel_counts(variables[0]) if len(variables) == 1 else None
    if reels is None or not 1 < len(reels.stops) <= MOST_CASES:
        return None
    if math.prod(map(len, reels.stops)) > _MOST_SPREADS:
        return None
    by_number, results = _products(reels), math.prod(tutor.structure.reel_sizes)
    values = Space({variables[0]: list(map(reels.value, by_number))}, [1] * len(by_number))
    happens = tutor.solver.values_or_none(event, values)
    cases = [
        Case(
            f"For {so_many(number, reels.symbols)}",
            partial(_formula, products=products, results=results),
            ratio(_ways(products), results),
            bool(is_met),
        )
        for (number, products), is_met in zip(by_number.items(), happens, strict=True)
    ]
    item = tutor.words.item
    rule = (
        f"Choose how many {reels.symbols} each {item} shows, and multiply the ways for each to "
        "do so. Add up the choices that make the same number."
    )
    derivation = add_up(tutor, event, rule, cases)
    if derivation is None:
        return None
    shows = [_in_words(stops, reels.symbols) for stops in reels.stops]
    if len(set(shows)) == 1:
        each_reel = [f"Each {item} shows {shows[0]}."]
    else:
        each_reel = [f"{item.capitalize()} {at} shows {x}." for at, x in enumerate(shows, 1)]
    hint = f"Count the ways for each {item} to show {reels.symbols}. {derivation.hint}"
    return Derivation(hint, [" ".join(each_reel), *derivation.steps])


def _products(reels: ReelCounts) -> dict[int, Counter[tuple[int, ...]]]:
    """For each number of the symbol: the factors of each way to spread it over the reels."""
    by_number: dict[int, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for spread in product(*reels.stops):
        factors = sorted(stops[number] for stops, number in zip(reels.stops, spread, strict=True))
        by_number[sum(spread)][tuple(factors)] += 1
    return dict(sorted(by_number.items()))


def _ways(products: Counter[tuple[int, ...]]) -> int:
    return sum(times * math.prod(factors) for factors, times in products.items())


def _formula(pen: Pen, products: Counter[tuple[int, ...]], results: int) -> str:
    if len(products) > _MOST_PRODUCTS:
        return f"{pen.count(_ways(products))} ÷ {pen.count(results)}"
    terms = []
    for factors, times in products.items():
        powers = [pen.power(factor, power) for factor, power in Counter(factors).items()]
        terms.append(" × ".join([f"{times:,}", *powers] if times > 1 else powers))
    ways = terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
    return f"{ways} ÷ {pen.count(results)}"


def _in_words(stops: Mapping[int, int], symbols: str) -> str:
    return listed(
        f"{so_many(number, symbols)} in {counted(ways, 'way')}"
        for number, ways in sorted(stops.items())
    )
