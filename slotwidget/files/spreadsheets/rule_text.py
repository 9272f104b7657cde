"""Spelling a table's symbols, counts and prizes in the pay table language."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from slotwidget.common.errors import SlotError
from slotwidget.common.names import name_key
from slotwidget.common.wording import listed
from slotwidget.files.spreadsheets.cell_numbers import NumberReader
from slotwidget.files.spreadsheets.cells import Cell, Table
from slotwidget.files.spreadsheets.headings import count_named
from slotwidget.files.spreadsheets.layout import filled, is_decoration
from slotwidget.machine.paytable import quoted

ANYTHING = re.compile(r"(?i)[-–—−_*?]*|\(?any(thing| symbol| fruit)?\)?|n/a")
NO_PRIZE = re.compile(r"(?i)[-–—−]*|n/a|none")

_COUNTING = re.compile(r"(?i)(any|run|scatter) (\d+) (.+)")
_OR = re.compile(r"(?i)\s*[/|]\s*|\s+or\s+")
_FLAT = re.compile(r"(?i)\s+flat$")
_SCATTER = re.compile(r"(?i)\bscatter")
_SCATTER_LABEL = re.compile(r"(?i) ?(?:[(\[（]scatter[)\]）]|[-–—:,] scatter$)")
_SCATTER_REMARK = re.compile(r"(?i)\W*(?:is a |wild\W+|bonus\W+)?scatter(?!\W*(?:no|false)\b)")
_ABOUT_A_WILD = re.compile(r"(?i)substitut|except|\bno[nt]\b")
_OFF_THE_LINE = re.compile(r"(?i)\bscatter|anywhere|any position")
_MARK_IT = "Write (scatter) after the name of a symbol that pays anywhere in the window"


class Prize(NamedTuple):
    amount: int
    flat: bool

    def __str__(self) -> str:
        return f"pays {self.amount} flat" if self.flat else f"pays {self.amount}"


@dataclass(frozen=True)
class Award:
    """The cells that give the prize for so many of one symbol."""

    symbol: Cell
    count: Cell
    prize: Cell
    remarks: Sequence[Cell]  # the rest of what it says about the symbol


def term(text: str) -> str:
    """A cell as one term of a rule: what one reel must show."""
    return "-" if ANYTHING.fullmatch(text) else _alternatives(text)


def split_terms(cell: Cell) -> list[str]:
    """The terms of a line that is written in one cell."""
    text = _OR.sub("/", cell.content)
    terms = text.split(",") if "," in text else re.findall(r'(?:"[^"]*"|\S)+', text)
    return [each.strip() for each in terms]


def counting_pattern(text: str) -> str | None:
    """The left side of a rule such as 'any 2 Cherry', if the text is one."""
    match = _COUNTING.fullmatch(text)
    if not match:
        return None
    keyword, count, symbols = match.groups()
    if symbols.casefold() == "alike":
        return f"{keyword} {count} alike"
    return f"{keyword} {count} {_alternatives(symbols)}"


def read_prizes(cells: Sequence[Cell], winners: Sequence[str], separator: str) -> list[Prize]:
    """The prize in each cell. `winners` says what each is for, should advice be needed."""
    plain = [replace(cell, text=_FLAT.sub("", cell.text)) for cell in cells]
    reader = NumberReader(plain, separator, "prize", whole=True)
    amounts = [reader.read_fraction(cell) for cell in plain]
    prizes = []
    for cell, winner, amount in zip(cells, winners, amounts, strict=True):
        if amount.denominator > 1:
            raise cell.error(_advice_on_fractions(winner, winners, amounts))
        prizes.append(Prize(int(amount), flat=bool(_FLAT.search(cell.text))))
    return prizes


def counting_rules(awards: Sequence[Award], table: Table) -> str:
    """A `run` or `scatter` rule for each award of more than nothing, from the least count up."""
    by_symbol: dict[str, list[Award]] = {}
    for award in awards:
        if not NO_PRIZE.fullmatch(award.prize.content):
            by_symbol.setdefault(name_key(_name(award.symbol)), []).append(award)
    in_order = [award for group in by_symbol.values() for award in sorted(group, key=_count)]
    cells = [award.prize for award in in_order]
    names = [_name(award.symbol) for award in in_order]
    prize_in = dict(zip(cells, read_prizes(cells, names, table.separator), strict=True))
    rules = []
    for group in by_symbol.values():
        paying = sorted((award for award in group if prize_in[award.prize].amount), key=_count)
        _check_prizes_rise(paying, prize_in)
        for award in paying:
            pattern = f"{_keyword(award, group)} {_count(award)} {term(_name(award.symbol))}"
            rules.append(f"{pattern} {prize_in[award.prize]}")
    if not rules:
        raise SlotError("The table has no prizes.")
    if not any(rule.startswith("scatter") for rule in rules):
        _refuse_note_on_scatters(table)
    return "\n".join(rules)


def scatter_mark(symbol: Cell, remarks: Sequence[Cell]) -> Cell | None:
    """The cell, if any, that labels a symbol as a scatter."""
    if _SCATTER_LABEL.search(symbol.text):
        return symbol
    return next((cell for cell in remarks if _SCATTER_REMARK.match(cell.text)), None)


def _advice_on_fractions(winner: str, winners: Sequence[str], amounts: Sequence[Fraction]) -> str:
    stake = math.lcm(*(amount.denominator for amount in amounts))
    scaled = [
        amount * stake for each, amount in zip(winners, amounts, strict=True) if each == winner
    ]
    return (
        f"The prize must be a whole number. Use a stake of {stake} and multiply every "
        f"prize by {stake}, so that {winner} pays {listed(scaled)}."
    )


def _alternatives(text: str) -> str:
    return "/".join(quoted(name.strip('"')) for name in _OR.split(text))


def _name(symbol: Cell) -> str:
    if ANYTHING.fullmatch(symbol.content):
        raise symbol.error("This prize needs the name of a symbol.")
    return _SCATTER_LABEL.sub("", symbol.text) or symbol.text.strip("()[]")


def _count(award: Award) -> int:
    count = count_named(award.count)
    if count is None:
        raise award.count.error("This must say how many of the symbol win, such as 3.")
    return count


def _keyword(award: Award, for_its_symbol: Sequence[Award]) -> str:
    """The kind of rule that an award is: scatter, any or run."""
    remarks = [cell for each in for_its_symbol for cell in (each.symbol, *each.remarks)]
    is_named = _SCATTER.search(f"{award.symbol.text} {award.count.text}")
    if is_named or scatter_mark(award.symbol, remarks):
        return "scatter"
    for cell in remarks:
        if _OFF_THE_LINE.search(cell.text) and not _ABOUT_A_WILD.search(cell.text):
            raise cell.error(f"This may or may not mark a scatter. {_MARK_IT}, or delete this.")
    return "any" if "any" in award.count.text.casefold().split() else "run"


def _check_prizes_rise(awards: Sequence[Award], prize_in: dict[Cell, Prize]) -> None:
    for lower, higher in pairwise(awards):
        if _count(lower) == _count(higher):
            raise higher.prize.error(
                f"This is a second prize for {_count(lower)} of {lower.symbol.text}. Keep just one."
            )
        # A rule for three also matches four, so the smaller prize would never be paid.
        if prize_in[higher.prize].amount < prize_in[lower.prize].amount:
            raise higher.prize.error(
                f"This is less than the prize for only {_count(lower)} of {lower.symbol.text}. "
                "Correct it or the counts, and write prizes with no thousands comma."
            )


def _refuse_note_on_scatters(table: Table) -> None:
    for row in table.rows:
        first, *rest = filled(row)
        if not rest and _SCATTER.search(first.text) and not is_decoration(row):
            raise first.error(
                f"No prize is marked as a scatter's. {_MARK_IT}, or begin this note with '# '."
            )
