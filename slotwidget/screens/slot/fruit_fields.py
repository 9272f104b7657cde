"""New weights and prizes in the fruit machine's own number lists, where those can hold them.

The lists name no symbol, so that the Symbols field stays free to change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from slotwidget.catalog.fruit import (
    FruitOptions,
    build_fruit,
    copies_of,
    is_paytable_text,
    symbol_names,
)
from slotwidget.catalog.number_lists import as_numbers
from slotwidget.common.names import labelled
from slotwidget.machine.paytable import Rule
from slotwidget.play.design import fruit_arguments
from slotwidget.play.options import Options
from slotwidget.screens.slot.protocol import Fields


def _arguments(options: Options) -> FruitOptions | None:
    """The arguments of `fruit`, if it is they that make the reels."""
    return fruit_arguments(options) if options.is_fruit and options.reels is None else None


def offered_symbols(options: Options) -> tuple[str, ...]:
    """The symbols that the lists have a place for. There are none on any other machine."""
    arguments = _arguments(options)
    return symbol_names(arguments.symbols) if arguments else ()


def payment(options: Options, rules: Sequence[Rule]) -> str | None:
    """The Payment list for the machine's rules with new prizes, unless Payment holds text."""
    arguments = _arguments(options)
    if not arguments or is_paytable_text(arguments.paytable):
        return None
    prizes = _every_prize(arguments) | {rule.terms[0][0]: rule.pays for rule in rules}
    return ", ".join(map(str, prizes.values()))


def weights(options: Options, by_reel: Sequence[Mapping[str, Fraction]]) -> Fields | None:
    """The fields for new weights, if they are whole and the same on all the reels."""
    arguments = _arguments(options)
    wanted = by_reel[0]
    are_alike = all(each == wanted for each in by_reel)
    if not arguments or not are_alike or any(each.denominator > 1 for each in wanted.values()):
        return None
    names = symbol_names(arguments.symbols)
    copies = {**copies_of(names, arguments.weights), **wanted}
    fields: Fields = {"weights": ", ".join(str(copies.get(name, 0)) for name in names)}
    if _lists_only_those_in_use(arguments):
        fields["paytable"] = payment(options, ())
    return fields


def _lists_only_those_in_use(arguments: FruitOptions) -> bool:
    """Whether Payment is a list that would no longer fit if a symbol came or went."""
    if is_paytable_text(arguments.paytable) or labelled(arguments.paytable):
        return False
    length = len(as_numbers(arguments.paytable, "The payment"))
    return 1 < length < len(symbol_names(arguments.symbols))


def _every_prize(arguments: FruitOptions) -> dict[str, int]:
    """The prize of each symbol. One that Payment leaves out has the usual prize."""
    names = symbol_names(arguments.symbols)
    if not _lists_only_those_in_use(arguments):
        arguments = replace(arguments, weights=len(names))
    rules = build_fruit(arguments, lambda _notice: None).rules
    prizes = {rule.terms[0][0]: rule.pays for rule in rules}
    return {name: prizes.get(name, FruitOptions.paytable) for name in names}
