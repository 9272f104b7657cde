"""The design tools of the Options tab. They work on the fields as typed, and start no game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from slotwidget.catalog.fruit import is_paytable_text
from slotwidget.catalog.weights import reweighted_reel, with_reels
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import percent
from slotwidget.common.wording import listed, shown
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number
from slotwidget.files.spreadsheets.cells import Cell
from slotwidget.machine.machine import Machine, is_free, with_prizes
from slotwidget.machine.neighbours import order_matters, reads_other_rows
from slotwidget.machine.paytable import Rule, write_paytable
from slotwidget.machine.reel import BySymbol, Reel, stops_of, weights_by_symbol
from slotwidget.play.design import build_machine, design_warnings, fruit_arguments
from slotwidget.play.options import CountedReels, Options
from slotwidget.results.display.par_sheet import dead_rules
from slotwidget.results.odds import odds
from slotwidget.results.tuning import nearest_machine, shortfall
from slotwidget.screens.slot import fruit_fields, reel_field
from slotwidget.screens.slot.odds_tab import return_in_words
from slotwidget.screens.slot.options_tab import Changes, defaults, write_fields
from slotwidget.screens.slot.protocol import Fields, Preview, Tuned

Weights = Mapping[str, Fraction]  # by symbol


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
    if extras := _beyond_the_tables(machine):
        notices.append(f"That includes {listed(extras)}.")
    reels = _counts_in_play(options, machine) or machine.reels
    totals = [weights_by_symbol(reel) for reel in reels]
    symbols = _symbols_to_weigh(options, machine, reels)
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


def _beyond_the_tables(machine: Machine) -> list[str]:
    """The terms that add to the return, and that neither the reels nor the pay table show."""
    is_used = {
        "the stake that a win returns": machine.returns_stake,
        "runs from the right": machine.both_ways,
        "the wild's multiplier": machine.wild_multiplier > 1,
        "the expanding wild": machine.expanding_wild,
        "the symbol multipliers": bool(machine.multipliers),
        "the free spins": machine.free_spins is not None,
    }
    return [words for words in is_used if is_used[words]]


def _counts_in_play(options: Options, machine: Machine) -> CountedReels | None:
    """The reels as counts, if they were typed so or if typing them so would change nothing."""
    if isinstance(options.reels, CountedReels) and options.weights is None:
        return options.reels
    counts = reel_field.as_counts(machine)
    if counts == machine.reels and not reads_other_rows(options.base):
        return counts
    return None


def _symbols_to_weigh(options: Options, machine: Machine, reels: Sequence[Reel]) -> list[str]:
    """The symbols in their designer's order, with any that a weight of 0 has taken away."""
    if offered := fruit_fields.offered_symbols(options):
        return list(dict.fromkeys([*offered, *machine.symbols]))
    if isinstance(reels, CountedReels):
        return list(dict.fromkeys([*reels[0].strip, *machine.symbols]))
    if set(machine.symbols) < set(options.base.symbols):
        machine = options.base
    first: list[str] = []
    if order_matters(machine):  # the reels are shuffled, so take the pay table's order
        for rule in machine.rules:
            for term in rule.terms:
                first += term
    else:
        first += reels[0].strip
    return [name for name in dict.fromkeys([*first, *machine.symbols]) if name in machine.symbols]


def payment(options: Options, rules: Sequence[Rule]) -> str:
    """The Payment field for the machine's rules with new prizes."""
    return fruit_fields.payment(options, rules) or write_paytable(rules)


def reweigh(options: Options, typed: Mapping[int, Mapping[str, str]]) -> tuple[Options, Fields]:
    """The options with new weights, by symbol, on some reels; and the fields that say so."""
    changes = _changes_for_weights(options, typed)
    reweighed = options.changed(changes)
    fields = write_fields(reweighed)
    return reweighed, {name: fields[name] for name in changes}


def _changes_for_weights(options: Options, typed: Mapping[int, Mapping[str, str]]) -> Changes:
    machine = build_machine(options)
    by_reel: list[Weights] = []
    for at in range(len(machine.reels)):
        with located(f"Reel {at + 1}"):
            texts = typed.get(at, {})
            by_reel.append({name: _number(texts[name], f"The weight of {name}") for name in texts})

    counts = _counts_in_play(options, machine)
    as_copies = order_matters(machine) and not counts
    reels = list(counts or machine.reels)
    for at in typed:
        with located(f"Reel {at + 1}"):
            new = _reweighed(reels[at], by_reel[at], as_copies)
        reels[at] = BySymbol(new.strip, new.weights) if counts else new
    if counts and counts is options.reels:  # a count of 0 keeps its row, and so its rules
        return {"reels": CountedReels(reels)}
    stops = [stops_of(reel) for reel in reels]
    paytable = _paytable_on(machine, stops, options.base)

    if lists := fruit_fields.weights(options, by_reel):
        arguments = fruit_arguments(options)
        if arguments and is_paytable_text(arguments.paytable):
            lists["paytable"] = paytable
        return lists
    # The table now holds all that the first three said.
    changes: Changes = {"symbols": None, "weights": None, "shuffle": None}
    changes["reels"] = CountedReels(reels) if counts else stops
    if options.is_fruit or options.paytable is not None or paytable != options.base.paytable:
        changes["paytable"] = paytable
    return changes


def _paytable_on(machine: Machine, reels: Sequence[Reel], base: Machine) -> str:
    """The pay table for new reels. A symbol's rules go with it, and the base's come back."""
    symbols = {symbol for reel in reels for symbol in reel.strip}
    keeps_all = symbols >= set(machine.symbols)
    rules = list(machine.rules if keeps_all else with_reels(machine, reels).rules)
    if len(reels) == len(base.reels):
        returning = symbols - set(machine.symbols)
        for rule in base.rules:
            named = {name for term in rule.terms for name in term}
            if named & returning and named <= symbols:
                rules.append(rule)
    return write_paytable(rules)


def _reweighed(old: Reel, weights: Weights, as_copies: bool) -> Reel:
    added = [symbol for symbol, weight in weights.items() if weight and symbol not in old.strip]
    widened = Reel([*old.strip, *added], list(old.weights) + [1] * len(added))
    return reweighted_reel(widened, weights, as_copies)


def retune(options: Options, typed: str, rule: int | None) -> Tuned:
    """A pay table for the typed percentage, and a report on it."""
    target = _number(typed.strip().removesuffix("%"), "The target") / 100
    if not 0 < target <= 10:
        raise SlotError("The target must be above 0% and at most 1,000%.")
    tuned = nearest_machine(with_prizes(build_machine(options)), target, rule)
    report = shortfall(tuned, target) or f"Tuned to {percent(odds(tuned).rtp, 2)}."
    return {"paytable": payment(options, tuned.rules), "report": f"{report} Press Run to play it."}


def _number(text: str, what: str) -> Fraction:
    cell = Cell(text.strip(), 1, 1)
    if is_number(cell):
        with suppress(SlotError):
            return NumberReader([cell], "", "number", whole=False).read(cell)
    raise SlotError(f"{what} must be a plain number, 0 or more, not {shown(text)}.")
