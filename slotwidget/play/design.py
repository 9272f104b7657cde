"""The machine that the options add up to, and the warnings that its designer should see."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, replace
from typing import Any, NoReturn

from slotwidget.catalog.fruit import FruitOptions, build_fruit, fruit_options, is_paytable_text
from slotwidget.catalog.weights import (
    NO_WILD,
    by_symbol,
    reweighted,
    with_reels,
    without_lost_symbols,
)
from slotwidget.common.checks import is_whole, items, whole
from slotwidget.common.errors import SlotError, about_option, located
from slotwidget.common.names import Names, distinct_names
from slotwidget.common.wording import listed, shown
from slotwidget.machine import limits
from slotwidget.machine.lines import check_lines, typed_lines, usual_lines
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.neighbours import is_weighted, order_matters, reads_other_rows
from slotwidget.machine.patterns import InOrder
from slotwidget.machine.paytable import quoted
from slotwidget.machine.reel import Reel, stops_of
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.options import (
    DESIGN_OPTIONS,
    FRUIT_ONLY_OPTIONS,
    PLAIN_OPTIONS,
    CountedReels,
    CountedWeights,
    Options,
    means_none,
)

Notify = Callable[[str], None]
Keywords = dict[str, Any]  # for Machine.replace

_FRUIT_ARGUMENTS = tuple(each.name for each in fields(FruitOptions))


def build_machine(options: Options, notify: Notify = lambda _notice: None) -> Machine:
    """The machine to play. `notify` hears of anything that had to be read a certain way."""
    if options.mystery:
        for name in _chosen(options, DESIGN_OPTIONS):
            _refuse(name, f"A mystery machine cannot be changed, so {name} does not apply.")
    machine = _with_fruit_options(options, notify)
    changes = _changes(machine, options, notify)
    with about_option("reels"):
        if changes:
            machine = machine.replace(**changes)
        if isinstance(options.reels, CountedReels) and order_matters(machine):
            machine = with_reels(machine, [Reel.from_counts(reel) for reel in options.reels])
    was_built_from_weights = options.is_fruit and options.reels is None
    if options.weights is None or was_built_from_weights:
        return machine
    with about_option("weights"):
        as_copies = isinstance(options.weights, CountedWeights)
        return reweighted(machine, options.weights, as_copies)


def design_warnings(machine: Machine, base: Machine) -> list[str]:
    """A sentence for each thing that a machine does which its designer is unlikely to mean."""
    warnings = []
    idle = [
        name
        for name in _idle_symbols(machine)
        if name.casefold() != "blank" and name not in _idle_symbols(base)
    ]
    if idle and not is_free(machine):
        verb = "pays" if len(idle) == 1 else "pay"
        warnings.append(f"{listed(idle)} never {verb}: the pay table has no rule for that.")
    if reads_other_rows(machine) and any(is_weighted(reel) for reel in machine.reels):
        warnings.append(
            "Only the middle row follows these weights. The others show its neighbours."
        )
    return warnings


def fruit_arguments(options: Options) -> FruitOptions | None:
    """The fruit machine's own arguments with the options laid over them; None for any other."""
    own = fruit_options(options.base)
    return own and replace(own, **_chosen(options, _FRUIT_ARGUMENTS))


def _idle_symbols(machine: Machine) -> list[str]:
    """The symbols that play no part in any prize."""
    scorer = scorer_of(machine)
    used = set(scorer.trigger)
    for scatter in scorer.scatters:
        used.update(scatter.symbols)
    for run in scorer.runs:
        used.update(run.accepts)
    for pattern in scorer.patterns.values():
        if isinstance(pattern, InOrder):
            for accepted in pattern.accepts:
                used.update(accepted or ())
        else:
            for _, accepted in pattern.targets:
                used.update(accepted)
    return [name for name in machine.symbols if name not in used]


def _chosen(options: Options, names: Collection[str]) -> Keywords:
    """The values of those of the named options that have been set."""
    values = {name: getattr(options, name) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def _refuse(option: str, reason: str) -> NoReturn:
    with about_option(option):
        raise SlotError(reason)


def _with_fruit_options(options: Options, notify: Notify) -> Machine:
    """The base machine, built again from the arguments of `fruit` if it is a fruit machine."""
    base = options.base
    own = fruit_options(base)
    if own is None:
        _refuse_fruit_options(options)
        return base
    chosen = _chosen(options, _FRUIT_ARGUMENTS)
    if options.reels is not None:
        for name in _chosen(options, ("symbols", "shuffle")):
            _refuse(
                name,
                f"{name} applies to the fruit machine, not to a table of reels. "
                "Empty one or the other.",
            )
        # Numbers for its payment go with the new symbols.
        _reels, symbols = check_reels(options.reels)
        chosen |= {"symbols": symbols.all, "weights": None}
        if is_paytable_text(options.paytable):
            chosen["paytable"] = 1  # the text may be for another number of reels, and comes later
    if not chosen:
        return base
    return build_fruit(replace(own, **chosen), notify, base.name, base.chips)


def _refuse_fruit_options(options: Options) -> None:
    """Refuse any option that only the fruit machine would understand."""
    base = options.base
    for name in _chosen(options, FRUIT_ONLY_OPTIONS):
        _refuse(name, f"{name} applies to the fruit machine, not to {base.name}.")
    if options.paytable is not None and not is_paytable_text(options.paytable):
        example = base.rules[0] if base.rules else f"all {quoted(base.symbols[0])} pays 5"
        _refuse(
            "paytable",
            f"{base.name} takes pay table text, such as '{example}'. "
            "Bare numbers apply to the fruit machine.",
        )


def _changes(machine: Machine, options: Options, notify: Notify) -> Keywords:
    """The keywords that lay the options, all but the weights, over a machine."""
    changes = _window_changes(machine, options, notify)
    if is_paytable_text(options.paytable) and options.paytable != machine.paytable:
        changes["paytable"] = options.paytable
    symbols = Names(machine.symbols)
    if options.reels is not None:
        reels, symbols = check_reels(options.reels)
        if isinstance(options.reels, CountedReels):
            changes["reels"] = [stops_of(reel) for reel in reels]
        else:
            changes["reels"] = reels
        changes |= without_lost_symbols(machine, reels)
    if options.wild is not None:
        with about_option("wild"):
            is_none = means_none(options.wild) and options.wild not in symbols
            changes["wild"] = None if is_none else symbols.find(options.wild)
    if machine.wild and changes.get("wild", machine.wild) is None:
        changes |= NO_WILD
    changes |= _chosen(options, PLAIN_OPTIONS)
    if options.max_bet is not None:
        changes["max_bet"] = None if means_none(options.max_bet) else options.max_bet
    if options.groups is not None:
        with about_option("groups"):
            changes["groups"] = _groups(options.groups, symbols)
    if options.multipliers is not None:
        with about_option("multipliers"):
            changes["multipliers"] = _multipliers(options.multipliers, symbols)
    if options.free_spins is False:
        changes["free_spins"] = None
    elif options.free_spins is not None:
        own = changes.get("free_spins", machine.free_spins) or {}
        changes["free_spins"] = {**own, **options.free_spins}
        if "scatter" in options.free_spins:
            _reels, on_paid_reels = check_reels(changes.get("reels", machine.reels))
            with about_option("scatter"), located("The free spins"):
                on_paid_reels.find(options.free_spins["scatter"])
    return changes


def _groups(given: object, symbols: Names) -> dict[str, list[str]]:
    """Groups from a mapping, or from text such as 'Fruit=Cherry/Lemon, Top=Bar/Bell'."""
    if means_none(given):
        return {}
    if isinstance(given, Mapping):
        named = dict(given)
    else:
        named = {}
        for text in re.split("[,;]", str(given).strip(",; ")):
            name, equals, members = text.partition("=")
            if not equals:
                raise SlotError(f"Cannot read {shown(text)}. Write groups as: Fruit=Cherry/Lemon")
            named[name] = members.split("/")
    groups = {}
    for name, members in zip(distinct_names(named, "A name"), named.values(), strict=True):
        if name in symbols:
            raise SlotError(f"A symbol is called {name} too. Rename the group.")
        groups[name] = [symbols.find(each) for each in items(members, "A group", limits.SYMBOLS)]
    return groups


def _multipliers(given: object, symbols: Names) -> dict[str, int]:
    """Multipliers from a mapping, or from text such as 'Bell=2, Bar=3'."""
    if means_none(given):
        return {}
    named = by_symbol(given, symbols.all)
    if named is None:
        raise SlotError(f"Cannot read {shown(given)}. Write multipliers as: {symbols.all[0]}=2")
    return {
        name: whole(factor, f"The multiplier of {name!r}", 1, limits.MULTIPLIER)
        for name, factor in named.items()
    }


def _window_changes(machine: Machine, options: Options, notify: Notify) -> Keywords:
    """The rows and the lines, and whatever goes with the machine's own when those are dropped."""
    if _has_ways(options):
        if options.lines not in (None, 0, "0"):
            _refuse(
                "lines", "A machine with ways to win has no lines. Empty this, or switch ways off."
            )
        return _chosen(options, ["rows"])
    if counts_replace_lines(options):
        if options.lines is None:
            notify("A table of counts makes a machine of one line. For more, fill in Lines.")
        return _one_line(machine, options.rows)
    reels = len(options.reels or machine.reels)
    if options.lines is None:
        return _own_lines(machine, reels, options.rows)
    with about_option("lines"):
        return _chosen_lines(machine, reels, options.rows, options.lines)


def _has_ways(options: Options) -> bool:
    return options.base.ways if options.ways is None else options.ways


def counts_replace_lines(options: Options) -> bool:
    """Whether a table of counts makes one line of a machine that has more. It does unless asked."""
    wants_more = options.diagonals or options.lines not in (None, 1, "1") or _has_ways(options)
    is_counted = isinstance(options.reels, CountedReels)
    return is_counted and reads_other_rows(options.base) and not wants_more


def _one_line(machine: Machine, rows: int | None) -> Keywords:
    """A window of one line, at one line's share of the stake and with no follow-ups."""
    stake = None
    if not is_free(machine):
        stake = max(machine.stake // max(len(machine.lines), 1), 1)
    return {"rows": rows or 1, "lines": None, "stake": stake, "nudge": False, "respin": False}


def _own_lines(machine: Machine, reels: int, rows: int | None) -> Keywords:
    """A window of this size, with those of the machine's own lines that still fit it."""
    if rows is not None and rows != machine.rows:
        return {"rows": rows, "lines": None}
    if reels != len(machine.reels):
        straight = [(line[0],) * reels for line in machine.lines if len(set(line)) == 1]
        return {"rows": machine.rows, "lines": straight or None}
    if rows is None:
        return {}
    return {"rows": rows, "lines": machine.lines or None}


def _chosen_lines(machine: Machine, reels: int, rows: int | None, lines: object) -> Keywords:
    """A window with the lines that were asked for, by their number or by their rows."""
    if isinstance(lines, str):
        lines = typed_lines(lines, reels, rows or max(machine.rows, 3))
    if is_whole(lines):
        number = whole(lines, "The number of lines", 1, limits.LINES)
        if rows is None:
            rows = machine.rows if number == 1 else max(machine.rows, 3)
        if (reels, rows, number) == (len(machine.reels), machine.rows, len(machine.lines)):
            lines = machine.lines
        else:
            lines = usual_lines(number, reels, rows)
    paths = check_lines(lines, reels, rows or limits.ROWS)
    rows_needed = 1 + max(max(path) for path in paths)
    return {"rows": rows or max(machine.rows, rows_needed), "lines": paths}
