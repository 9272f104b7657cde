"""The design tools of the Options tab. They work on the fields as typed, and start no game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from slotwidget.catalog.weights import reweighted_reel, with_reels
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import percent
from slotwidget.common.wording import shown
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number
from slotwidget.files.spreadsheets.cells import Cell
from slotwidget.files.spreadsheets.reel_tables import reels_to_text
from slotwidget.machine.machine import Machine, is_free, with_prizes
from slotwidget.machine.neighbours import order_matters
from slotwidget.machine.reel import BySymbol, Reel, stops_of, weights_by_symbol
from slotwidget.play.design import build_machine, design_warnings
from slotwidget.play.options import CountedReels, Options
from slotwidget.results.display.par_sheet import dead_rules
from slotwidget.results.odds import odds
from slotwidget.results.tuning import nearest_machine, shortfall
from slotwidget.screens.slot.odds_tab import return_in_words
from slotwidget.screens.slot.options_tab import defaults
from slotwidget.screens.slot.protocol import Fields, Preview, Tuned


def preview(options: Options) -> Preview:
    """The return and any warnings, and what the weights grid and the tuner need to show."""
    notices: list[str] = []
    machine = build_machine(options, notices.append)
    summary, warnings = "The return is too large to work out.", []
    with suppress(TooLargeError):
        summary = return_in_words(machine)
        warnings = [] if is_free(machine) else dead_rules(odds(machine))
    if options.mystery:
        summary += ", as advertised"
    reels = options.reels if isinstance(options.reels, CountedReels) else machine.reels
    totals = [weights_by_symbol(reel) for reel in reels]
    symbols = _symbols_in_order(machine, reels)
    return {
        "summary": summary,
        "notices": notices,
        "defaults": defaults(options, machine),
        "warnings": warnings + design_warnings(machine, options.base),
        "paytable": machine.paytable,
        "patterns": [rule.pattern for rule in machine.rules],
        "prizes": [rule.pays for rule in machine.rules],
        "symbols": symbols,
        "weights": [[str(each.get(name, 0)) for name in symbols] for each in totals],
    }


def _symbols_in_order(machine: Machine, reels: Sequence[Reel]) -> list[str]:
    """The machine's symbols in its designer's order: the pay table's, if the reels are shuffled."""
    first: list[str] = []
    if reels is machine.reels and order_matters(machine):
        for rule in machine.rules:
            for term in rule.terms:
                first += term
    else:
        first += reels[0].strip
    return [name for name in dict.fromkeys([*first, *machine.symbols]) if name in machine.symbols]


def reweigh(options: Options, typed: Mapping[int, Mapping[str, str]]) -> tuple[Options, Fields]:
    """The options with new weights, by symbol, on some reels; and the fields that say so."""
    machine = build_machine(options)
    counts = options.reels if isinstance(options.reels, CountedReels) else None
    reels = list(counts or machine.reels)
    for at, weights in typed.items():
        with located(f"Reel {at + 1}"):
            new = _reweighed(reels[at], weights, as_copies=order_matters(machine) and not counts)
        reels[at] = BySymbol(new.strip, new.weights) if counts else new
    plain = tuple(map(stops_of, reels))
    loses_none = {symbol for reel in plain for symbol in reel.strip} >= set(machine.symbols)
    paytable = machine.paytable if loses_none else with_reels(machine, plain).paytable
    # The table now holds all that these three said.
    emptied = replace(options, symbols=None, weights=None, shuffle=None)
    return (
        replace(emptied, reels=CountedReels(reels) if counts else plain, paytable=paytable or None),
        Fields(symbols="", weights="", shuffle="", reels=reels_to_text(reels), paytable=paytable),
    )


def _reweighed(old: Reel, typed: Mapping[str, str], as_copies: bool) -> Reel:
    weights = {name: _number(text, f"The weight of {name}") for name, text in typed.items()}
    added = [symbol for symbol, weight in weights.items() if weight and symbol not in old.strip]
    widened = Reel([*old.strip, *added], list(old.weights) + [1] * len(added))
    return reweighted_reel(widened, weights, as_copies)


def retune(machine: Machine, typed: str, rule: int | None) -> Tuned:
    """A pay table for the typed percentage, and a report on it."""
    target = _number(typed.strip().removesuffix("%"), "The target") / 100
    if not 0 < target <= 10:
        raise SlotError("The target must be above 0% and at most 1,000%.")
    tuned = nearest_machine(with_prizes(machine), target, rule)
    report = shortfall(tuned, target) or f"Tuned to {percent(odds(tuned).rtp, 2)}."
    return {"paytable": tuned.paytable, "report": f"{report} Press Run to play it."}


def _number(text: str, what: str) -> Fraction:
    cell = Cell(text.strip(), 1, 1)
    if is_number(cell):
        with suppress(SlotError):
            return NumberReader([cell], "", "number", whole=False).read(cell)
    raise SlotError(f"{what} must be a plain number, 0 or more, not {shown(text)}.")
