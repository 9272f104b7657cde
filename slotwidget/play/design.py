"""The machine that the options add up to, and what its designer should be told."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from slotwidget.catalog.fruit import build_fruit, fruit_options, is_paytable_text
from slotwidget.catalog.weights import NO_WILD, reweighted, without_lost_symbols
from slotwidget.common.checks import is_whole, whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.common.names import Names
from slotwidget.common.wording import listed
from slotwidget.machine import limits
from slotwidget.machine.lines import check_lines, typed_lines, usual_lines
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.neighbours import is_weighted, order_matters, reads_other_rows
from slotwidget.machine.patterns import InOrder
from slotwidget.machine.paytable import quoted
from slotwidget.machine.reel import Reel, stops_of
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.options import (
    FRUIT_ARGUMENTS,
    FRUIT_ONLY,
    SHAPING,
    CountedReels,
    CountedWeights,
    Options,
)

Notify = Callable[[str], None]
_WORDS_FOR_NONE = ("none", "no", "-")


def build_machine(options: Options, notify: Notify) -> Machine:
    """The machine to play. `notify` hears of anything that had to be read a certain way."""
    for name in SHAPING if options.mystery else ():
        if getattr(options, name) is not None:
            with about_option(name):
                raise SlotError(f"A mystery machine cannot be changed, so {name} does not apply.")
    machine = _with_fruit_options(options, notify)
    reweighs = options.weights is not None and not (options.is_fruit and options.reels is None)
    if changes := _changes(machine, options, notify):
        with about_option("reels"):
            machine = machine.replace(**changes)
    with about_option("reels"):
        if isinstance(options.reels, CountedReels) and order_matters(machine):
            machine = machine.replace(reels=[*map(Reel.from_counts, options.reels)])
    with about_option("weights"):
        as_copies = isinstance(options.weights, CountedWeights)
        return reweighted(machine, options.weights, as_copies) if reweighs else machine


def design_warnings(machine: Machine, base: Machine) -> list[str]:
    """What a machine does that its designer is unlikely to have meant."""
    warnings = []
    idle = [name for name in _idle_symbols(machine) if name not in _idle_symbols(base)]
    if idle := [name for name in idle if name.casefold() != "blank" and not is_free(machine)]:
        verb = "pays" if len(idle) == 1 else "pay"
        warnings.append(f"{listed(idle)} never {verb}: the pay table has no rule for that.")
    if reads_other_rows(machine) and any(map(is_weighted, machine.reels)):
        warnings.append(
            "Only the middle row follows these weights. The others show its neighbours."
        )
    return warnings


def _idle_symbols(machine: Machine) -> list[str]:
    scorer = scorer_of(machine)
    used = [
        scorer.trigger,
        *(s.symbols for s in scorer.scatters),
        *(r.accepts for r in scorer.runs),
    ]
    for pattern in scorer.patterns.values():
        if isinstance(pattern, InOrder):
            used += filter(None, pattern.accepts)
        else:
            used += [accepted for _, accepted in pattern.targets]
    return [name for name in machine.symbols if not any(name in each for each in used)]


def _with_fruit_options(options: Options, notify: Notify) -> Machine:
    base, own = options.base, fruit_options(options.base)
    chosen = {key: each for key in FRUIT_ARGUMENTS if (each := getattr(options, key)) is not None}
    if not own or options.reels is not None:
        for name in ("symbols", "shuffle") if own else FRUIT_ONLY:
            if name in chosen:
                with about_option(name):
                    other = "a table of reels. Empty one or the other" if own else base.name
                    raise SlotError(f"{name} applies to the fruit machine, not to {other}.")
    if own and options.reels is not None:  # numbers for its payment go with the new symbols
        chosen |= {"symbols": check_reels(options.reels)[1].all, "weights": None}
        if is_paytable_text(options.paytable):
            chosen["paytable"] = 1  # the text may be for another number of reels, and comes later
    elif not own and "paytable" in chosen and not is_paytable_text(options.paytable):
        example = base.rules[0] if base.rules else f"all {quoted(base.symbols[0])} pays 5"
        with about_option("paytable"):
            raise SlotError(
                f"{base.name} takes pay table text, such as '{example}'. "
                "Bare numbers apply to the fruit machine."
            )
    if own and chosen:
        return build_fruit(replace(own, **chosen), notify, base.name, base.chips)
    return base


def _changes(machine: Machine, options: Options, notify: Notify) -> dict[str, Any]:
    changes = _window(machine, options, notify)
    if is_paytable_text(options.paytable) and options.paytable != machine.paytable:
        changes["paytable"] = options.paytable
    symbols = Names(machine.symbols)
    if options.reels is not None:
        reels, symbols = check_reels(options.reels)
        changes["reels"] = (
            [*map(stops_of, reels)] if isinstance(options.reels, CountedReels) else reels
        )
        changes |= without_lost_symbols(machine, reels)
    if options.wild is not None:
        with about_option("wild"):
            is_none = options.wild.casefold() in _WORDS_FOR_NONE and options.wild not in symbols
            changes["wild"] = None if is_none else symbols.find(options.wild)
    if changes.get("wild", machine.wild) is None and machine.wild:
        changes |= NO_WILD
    plain = ("name", "stake", "ways", "both_ways", "wild_multiplier", "expanding_wild")
    changes |= {key: value for key in plain if (value := getattr(options, key)) is not None}
    if (typed := options.free_spins) is not None:
        own = changes.get("free_spins", machine.free_spins) or {}
        changes["free_spins"] = None if typed is False else {**own, **typed}
    return changes


def _counts_replace_lines(machine: Machine, options: Options) -> bool:
    """Counts describe one line, unless their author asks for more."""
    wants_more = options.diagonals or options.lines not in (None, 1, "1")
    return isinstance(options.reels, CountedReels) and reads_other_rows(machine) and not wants_more


def _window(machine: Machine, options: Options, notify: Notify) -> dict[str, Any]:
    """The rows and the lines, and whatever goes with the machine's own when those are dropped."""
    reels, rows, lines = len(options.reels or machine.reels), options.rows, options.lines
    if machine.ways if options.ways is None else options.ways:
        if lines not in (None, 0, "0"):
            with about_option("lines"):
                raise SlotError(
                    "A machine with ways to win has no lines. Empty this, or switch ways off."
                )
        return {"rows": rows} if rows else {}
    if _counts_replace_lines(machine, options):
        if lines is None:
            notify("A table of counts makes a machine of one line. For more, fill in Lines.")
        stake = None if is_free(machine) else max(machine.stake // (len(machine.lines) or 1), 1)
        return {"rows": rows or 1, "lines": None, "stake": stake, "nudge": False, "respin": False}
    if rows is None and lines is None and reels == len(machine.reels):
        return {}
    if lines is None:
        straight = [line[:1] * reels for line in machine.lines if len(set(line)) == 1]
        kept = (machine.lines if reels == len(machine.reels) else straight) or None
        return {
            "rows": rows or machine.rows,
            "lines": kept if rows in (None, machine.rows) else None,
        }
    with about_option("lines"):
        if isinstance(lines, str):
            lines = typed_lines(lines, reels, rows or max(machine.rows, 3))
        if is_whole(lines):
            number = whole(lines, "The number of lines", 1, limits.LINES)
            rows = rows or max(machine.rows, 3 * (number > 1))
            own = (reels, rows) == (len(machine.reels), machine.rows) and number == len(
                machine.lines
            )
            lines = machine.lines if own else usual_lines(number, reels, rows)
        paths = check_lines(lines, reels, rows or limits.ROWS)
    return {"rows": rows or max(machine.rows, 1 + max(map(max, paths))), "lines": paths}
