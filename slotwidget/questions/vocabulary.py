"""The words that one source gives a meaning to, and what to say of those that it does not."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, shown, suggestion
from slotwidget.machine.machine import Machine
from slotwidget.questions import syntax
from slotwidget.questions.sources import (
    Mixture,
    Source,
    devices_of,
    has_free_spins,
    is_an_urn,
    number_of,
    symbols_of,
)
from slotwidget.questions.syntax import QuestionError, Span
from slotwidget.questions.terms import (
    Across,
    Awarded,
    Constant,
    Count,
    Kind,
    Payout,
    Picked,
    Place,
    Term,
)

Typed: TypeAlias = Sequence[tuple[Span, str]]

MEASURES = ("P", "E", "Var", "SD", "Cov", "Corr")
REPEATS = ("total", "mean", "wait")
ACROSS = ("sum", "max", "min", "different")
PAYOUTS = ("prize", "gain", "win")
WORDS = (*PAYOUTS, "free_spins", "machine", "reel", "reels", "draw", "draws", "row")
_FUNCTIONS = {name.casefold(): name for name in (*MEASURES, *REPEATS, *ACROSS, "count", "in_view")}


def spelling(name: str) -> str:
    """A symbol as a question must spell it."""
    plain = syntax.is_a_plain_name(name) and name_key(name) not in WORDS
    return name if plain else '"' + name.replace('"', '""') + '"'


def _needs_quotes(name: str) -> bool:
    """Even after `is`, where a word such as win or a number such as -1 can only be a name."""
    return not syntax.is_a_plain_name(name) and number_of(name) is None


class Vocabulary:
    def __init__(self, source: Source) -> None:
        self.source, self._devices = source, devices_of(source)
        self.reel = "draw" if is_an_urn(source) else "reel"
        machines = [each for each in self._devices if isinstance(each, Machine)]
        self.has_prizes = any(machine.rules for machine in machines)
        self._spellings: dict[str, str] = {}
        self._members: dict[str, set[str]] = {}
        groups = [each for machine in machines for each in machine.groups.items()]
        for name, members in [*((each, (each,)) for each in symbols_of(source)), *groups]:
            self._spellings.setdefault(name_key(name), name)
            self._members.setdefault(name_key(name), set()).update(members)
        self._sample = spelling(symbols_of(source)[0])

    def knows(self, name: str) -> bool:
        return name_key(name) in self._members

    def about_missing_quotes(self, fault: Span) -> QuestionError | None:
        """The likelier cause of a fault that lies in a name which needs quotes and has none."""
        machines = self.source.chances.strip if isinstance(self.source, Mixture) else ()
        for name in sorted([*self._spellings.values(), *machines], key=len, reverse=True):
            as_a_name = rf"(?:\bis|\bnot|[=(/]) *({re.escape(name)})(?!\w)"
            for match in re.finditer(as_a_name, fault.whole, re.IGNORECASE):
                start, end = match.span(1)
                if start <= fault.end and fault.start <= end + 1 and _needs_quotes(name):
                    return Span(fault.whole, start, end).error(
                        f"This name goes in quotes: {spelling(name)}."
                    )
        return None

    def place(self, span: Span, reel: int, row: int | None = None) -> Place:
        reels = min(len(device.reels) for device in self._devices)
        heights = {device.rows for device in self._devices}
        for number, most, what in ((reel, reels, self.reel), (row, min(heights), "row")):
            if number is not None and not 1 <= number <= most:
                there = f"There {'is' if most == 1 else 'are'} {counted(most, what)}"
                raise span.error(f"{there}, counted from 1. Type a {what} from 1 to {most}.")
        middle = row is None or {row - 1} == {rows // 2 for rows in heights}
        strips = (device.reels[reel - 1].strip for device in self._devices)
        numeric = all(number_of(symbol) is not None for strip in strips for symbol in {*strip})
        kind: Kind = "number" if numeric else "symbol"
        return Place(kind, span, reel - 1, None if row is None or middle else row - 1)

    def word(self, span: Span, name: str, *, is_quoted: bool) -> Term:
        key = "" if is_quoted else name_key(name)
        if key in PAYOUTS:
            if not self.has_prizes:
                raise span.error(
                    f"There are no prizes here. Ask about {self.reel} 1 is {self._sample}, say."
                )
            return Payout("event" if key == "win" else "number", span, key)
        if key == "free_spins":
            if not has_free_spins(self.source):
                raise span.error("There are no free spins here. Try sw.three_stars().")
            return Awarded("number", span)
        if key == "machine":
            if not isinstance(self.source, Mixture):
                raise span.error(
                    "There is only one machine. To choose among several, use sw.one_of."
                )
            return Picked("symbol", span)
        if self.knows(name):
            return Constant("symbol", span, self._spellings[name_key(name)])
        if key in WORDS:
            raise span.error(
                f"Write {self.reel} 1 for one, or sum({self.reel}s) and the like for all."
            )
        if key in _FUNCTIONS:
            raise span.error(f"Write this as {self.example(_FUNCTIONS[key])}.")
        words = [*PAYOUTS * self.has_prizes, *["free_spins"] * has_free_spins(self.source)]
        known = [*words, *self._spellings.values()]
        raise span.error(f"{shown(name)} is no symbol or word. {suggestion(name, known)}")

    def symbols(self, typed: Typed) -> tuple[frozenset[str], tuple[str, ...]]:
        """The symbols that some names of symbols and groups stand for, and those names."""
        for span, name in typed:
            if not self.knows(name):
                hint = suggestion(name, self._spellings.values())
                raise span.error(f"There is no symbol {shown(name)}. {hint}")
        keys = [name_key(name) for _, name in typed]
        members = frozenset(symbol for key in keys for symbol in self._members[key])
        return members, tuple(self._spellings[key] for key in keys)

    def machines(self, typed: Typed) -> tuple[str, ...]:
        assert isinstance(self.source, Mixture)
        known = {name_key(name): name for name in self.source.chances.strip}
        for span, name in typed:
            if name_key(name) not in known:
                raise span.error(
                    f"There is no machine {shown(name)}. {suggestion(name, known.values())}"
                )
        return tuple(known[name_key(name)] for _, name in typed)

    def count(self, span: Span, function: str, typed: Typed) -> Count:
        tall = any(device.rows > 1 for device in self._devices)
        return Count("number", span, *self.symbols(typed), in_view=function == "in_view" and tall)

    def across(self, span: Span, how: str) -> Across:
        for symbol in symbols_of(self.source) if how != "different" else ():
            if number_of(symbol) is None:
                raise span.error(
                    f"{symbol} is not a number. To count it, write count({spelling(symbol)})."
                )
        return Across("number", span, how)

    def function(self, span: Span) -> str:
        if (key := name_key(str(span))) not in _FUNCTIONS:
            hint = suggestion(key, _FUNCTIONS.values())
            raise span.error(f"There is no function {shown(str(span))}. {hint}")
        return _FUNCTIONS[key]

    def example(self, function: str) -> str:
        event = "win" if self.has_prizes else f"{self.reel} 1 is {self._sample}"
        number = "prize" if self.has_prizes else f"count({self._sample})"
        inside = {
            **dict.fromkeys(("P", "wait"), event),
            **dict.fromkeys(("E", "Var", "SD"), number),
            **dict.fromkeys(("Cov", "Corr"), f"{number}, different({self.reel}s)"),
            **dict.fromkeys(("total", "mean"), f"{number}, 10"),
            **dict.fromkeys(ACROSS, f"{self.reel}s"),
        }
        return f"{function}({inside.get(function, self._sample)})"

    def not_an_event(self, term: Term) -> str:
        start = f"{term.span} is a {term.kind}, and an event is needed here."
        if isinstance(term, Constant) and term.kind == "number":
            return f"{start} Write each comparison in full: X = 1 or X = {term.span}."
        if isinstance(term, Constant):
            return f"{start} Say where, as in {self.reel} 1 is {term.span}."
        if isinstance(term, Picked) and isinstance(self.source, Mixture):
            return f"{start} Say which: machine is {spelling(self.source.chances.strip[0])}."
        if isinstance(term, Place) or term.kind == "symbol":
            return f"{start} Say which, as in {term.span} is {self._sample}."
        return f"{start} Compare it, as in {term.span} > 2, or ask for E({term.span})."

    def not_a_number(self, term: Term) -> str:
        if isinstance(term, Constant):
            ways = f"count({term.span}), or {self.reel} 1 is {term.span}"
            return f"{term.span} is a symbol, not a number. Write {ways}."
        remedy = f"Write ({term.span} is …), which counts as 0 or 1."
        return f"{term.span} is a symbol, not a number. {remedy}"
