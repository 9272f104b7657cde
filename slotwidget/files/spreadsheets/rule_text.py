"""Spelling a table's symbols, counts and prizes in the pay table language."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
        return f"pays {self.amount}{' flat' * self.flat}"


@dataclass(frozen=True)
class Award:
    """What a table gives for so many of one symbol."""

    symbol: Cell
    count: Cell
    prize: Cell
    remarks: Sequence[Cell]  # the rest of what it says about the symbol


def term(text: str) -> str:
    """What one reel must show."""
    return "-" if ANYTHING.fullmatch(text) else _alternatives(text)


def split_terms(cell: Cell) -> list[str]:
    """The terms of a line that is written in one cell."""
    text = _OR.sub("/", cell.content)
    terms = text.split(",") if "," in text else re.findall(r'(?:"[^"]*"|\S)+', text)
    return [each.strip() for each in terms]


def counting_pattern(text: str) -> str | None:
    """The left side of a rule such as 'any 2 Cherry', if the text is one."""
    if not (match := _COUNTING.fullmatch(text)):
        return None
    what = "alike" if match[3].casefold() == "alike" else _alternatives(match[3])
    return f"{match[1]} {match[2]} {what}"


def read_prizes(cells: Sequence[Cell], winners: Sequence[str], separator: str) -> list[Prize]:
    """The prize in each cell. `winners` says what each is for, should advice be needed."""
    plain = [replace(cell, text=_FLAT.sub("", cell.text)) for cell in cells]
    amounts = [*map(NumberReader(plain, separator, "prize", whole=True).read_fraction, plain)]
    stake = math.lcm(*(amount.denominator for amount in amounts))
    for cell, winner, amount in zip(cells, winners, amounts, strict=True):
        if amount.denominator > 1:
            scaled = (a * stake for w, a in zip(winners, amounts, strict=True) if w == winner)
            raise cell.error(
                f"The prize must be a whole number. Use a stake of {stake} and multiply every "
                f"prize by {stake}, so that {winner} pays {listed(scaled)}."
            )
    return [Prize(int(a), bool(_FLAT.search(c.text))) for a, c in zip(amounts, cells, strict=True)]


def counting_rules(awards: Sequence[Award], table: Table) -> str:
    """A `run` or `scatter` rule for each award of more than nothing, from the least count up."""
    by_symbol: dict[str, list[Award]] = {}
    for award in awards:
        if not NO_PRIZE.fullmatch(award.prize.content):
            by_symbol.setdefault(name_key(_name(award.symbol)), []).append(award)
    paid = [award for each in by_symbol.values() for award in sorted(each, key=_count)]
    names = [_name(award.symbol) for award in paid]
    prizes = read_prizes([award.prize for award in paid], names, table.separator)
    prize_of = {award.prize: p for award, p in zip(paid, prizes, strict=True) if p.amount}
    rules = []
    for each in by_symbol.values():
        ladder = sorted((award for award in each if award.prize in prize_of), key=_count)
        _check_ladder(ladder, prize_of)
        for award in ladder:
            pattern = f"{_keyword(award, each)} {_count(award)} {term(_name(award.symbol))}"
            rules.append(f"{pattern} {prize_of[award.prize]}")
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


def _alternatives(text: str) -> str:
    return "/".join(quoted(name.strip('"')) for name in _OR.split(text))


def _name(symbol: Cell) -> str:
    if ANYTHING.fullmatch(symbol.content):
        raise symbol.error("This prize needs the name of a symbol.")
    return _SCATTER_LABEL.sub("", symbol.text) or symbol.text.strip("()[]")


def _count(award: Award) -> int:
    if (count := count_named(award.count)) is None:
        raise award.count.error("This must say how many of the symbol win, such as 3.")
    return count


def _keyword(award: Award, for_its_symbol: Sequence[Award]) -> str:
    remarks = [cell for each in for_its_symbol for cell in (each.symbol, *each.remarks)]
    is_named = _SCATTER.search(f"{award.symbol.text} {award.count.text}")
    if is_named or scatter_mark(award.symbol, remarks):
        return "scatter"
    for cell in remarks:
        if _OFF_THE_LINE.search(cell.text) and not _ABOUT_A_WILD.search(cell.text):
            raise cell.error(f"This may or may not mark a scatter. {_MARK_IT}, or delete this.")
    return "any" if "any" in award.count.text.casefold().split() else "run"


def _check_ladder(ladder: Sequence[Award], prize_of: dict[Cell, Prize]) -> None:
    for lower, higher in pairwise(ladder):
        if _count(lower) == _count(higher):
            raise higher.prize.error(
                f"This is a second prize for {_count(lower)} of {lower.symbol.text}. Keep just one."
            )
        # A rule for three also matches four, so the smaller prize would never be paid.
        if prize_of[higher.prize].amount < prize_of[lower.prize].amount:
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
