"""Reels from a table: a row for each symbol with its weights, or a row for each stop."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import NamedTuple

from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import decimal
from slotwidget.common.names import clean_name, name_key
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number, is_percentage
from slotwidget.files.spreadsheets.cells import Cell, Row, Table
from slotwidget.files.spreadsheets.headings import (
    is_extra,
    is_usual_symbol,
    reel_number,
    role,
)
from slotwidget.files.spreadsheets.layout import (
    Column,
    columns_under,
    counts_from_one,
    filled,
    find_header,
    in_reel_order,
    share_of_numbers,
    texts_of,
)
from slotwidget.machine import limits
from slotwidget.machine.reel import BySymbol, Reel

_DASH = re.compile("[-–—]")
_ADD_A_HEADER = (
    "Add a header row: 'Symbol, Reel 1, …' for weights, or 'Stop, Reel 1, …' for strips."
)
_SYMBOLS_OR_WEIGHTS = f"These numbers could be symbols or weights. {_ADD_A_HEADER}"


class _ReelColumns(NamedTuple):
    """The columns that describe one reel."""

    symbols: Column
    weights: Column | None  # None if every stop is equally likely


def reels_from_table(table: Table) -> list[Reel]:
    columns = _without_spare_columns(_columns(_upright(table.rows)))
    stops = _stop_column(columns)
    columns = [column for column in columns if column is not stops]
    if not columns:
        raise SlotError("The table has no reels.")
    for column in columns:
        if column.role in ("prize", "pattern") and column.heading:
            raise column.heading.error("This column belongs in a pay table, not among the reels.")
    has_stops = stops is not None
    if symbols := _symbol_column(columns, has_stops):
        weights = [column for column in columns if column is not symbols]
        return _reels_from_weights(symbols, weights, has_stops, table.separator)
    return _reels_from_strips(columns, has_stops, table.separator)


def reels_to_text(reels: Sequence[Reel]) -> str:
    """Tab-separated text that reads back as these reels."""
    strip = reels[0].strip
    share_symbols = all(isinstance(reel, BySymbol) and reel.strip == strip for reel in reels)
    columns: list[Sequence[object]]
    # A symbol called Total or Note would not be read back from the start of a row.
    if share_symbols and not any(role(Cell(name, 0, 0)) for name in strip):
        columns = [["Symbol", *strip]]
        for number, reel in enumerate(reels, start=1):
            columns.append([f"Reel {number}", *reel.weights])
    else:
        longest = max(len(reel) for reel in reels)
        columns = [["Stop", *range(1, longest + 1)]]
        for number, reel in enumerate(reels, start=1):
            columns += [[f"Reel {number}", *reel.strip], ["Weight", *reel.weights]]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(zip_longest(*columns))
    return text.getvalue().rstrip("\n")


def _reels_from_weights(
    symbols: Column, weights: list[Column], has_stops: bool, separator: str
) -> list[Reel]:
    """Reels from one column of symbols, and a column of weights for each reel."""
    if _ends_in_bare_total(symbols, weights, separator):
        symbols = replace(symbols, cells=symbols.cells[:-1])
        weights = [replace(column, cells=column.cells[:-1]) for column in weights]
    if not has_stops:
        _refuse_repeats(symbols.cells)
    _refuse_second_kind_of_weight(weights)
    _refuse_unlabelled_sum(symbols, weights)
    reels = _reels([_ReelColumns(symbols, column) for column in in_reel_order(weights)], separator)
    if has_stops:
        return reels
    return [BySymbol(reel.strip, reel.weights) for reel in reels]


def _reels_from_strips(columns: list[Column], has_stops: bool, separator: str) -> list[Reel]:
    """Reels from a column of symbols for each, perhaps with a column of weights after it."""
    strips = in_reel_order([column for column in columns if column.role != "weight"])
    if not has_stops and all(strip.share_of_numbers == 1 for strip in strips):
        # Numbers are plainly symbols only if every reel has the same ones, as dice do.
        contents = {frozenset(texts_of(filled(strip.cells))) for strip in strips}
        if len(contents) > 1:
            raise columns[0].cells[0].error(_SYMBOLS_OR_WEIGHTS)
    weights_of = {
        column: following
        for column, following in pairwise(columns)
        if column.role != "weight" and following.role == "weight"
    }
    if len(strips) + len(weights_of) != len(columns):
        raise SlotError("Each column of weights must follow the column of symbols that it is for.")
    return _reels([_ReelColumns(strip, weights_of.get(strip)) for strip in strips], separator)


def _upright(rows: list[Row]) -> list[Row]:
    """The table with a column for each reel, if it has a row for each."""
    reel_rows = [place for place, row in enumerate(rows) if _names_one_reel(filled(row)[0])]
    if len(reel_rows) < 2:
        return rows
    for place in reel_rows:
        if any(role(cell) == "reel" for cell in filled(rows[place])[1:]):
            return rows  # it is a header of several reels
    top = max(reel_rows[0] - 1, 0)
    kept = [row for row in rows[top:] if len(filled(row)) > 1]
    if kept:
        corner, *rest = kept[0]
        if role(corner) == "reel" and not _names_one_reel(corner):  # "Reel" heads the labels
            kept[0] = [replace(corner, text=""), *rest]
    return [list(column) for column in zip(*kept, strict=True) if filled(list(column))]


def _names_one_reel(cell: Cell) -> bool:
    return reel_number(cell, limits.REELS) is not None


def _columns(rows: list[Row]) -> list[Column]:
    header = find_header(rows)
    columns = columns_under(rows, header)
    if header is not None or len(columns[0].cells) < 2:
        return columns
    top = [column.cells[0] for column in columns]
    if not _is_header(top, [replace(column, cells=column.cells[1:]) for column in columns]):
        return columns
    # Leave out a row of unknown words, and look again: it may have been a title above a header.
    place = next(place for place, row in enumerate(rows) if top[0] in row)
    return _columns(rows[place + 1 :])


def _without_spare_columns(columns: list[Column]) -> list[Column]:
    """The columns less any code or probability, where the others plainly hold the reels."""
    roles = [column.role for column in columns]
    has_symbols, has_reels = "symbol" in roles, "reel" in roles
    if not (has_reels or (has_symbols and "weight" in roles)):
        return columns

    def is_spare(column: Column) -> bool:
        if not (column.heading and is_extra(column.heading)):
            return False
        return column.role is None or (column.role == "weight" and has_symbols and has_reels)

    # With no heading Symbol, a column before the reels may name the symbols by their code.
    start = 0 if has_symbols else roles.index("reel")
    return columns[:start] + [column for column in columns[start:] if not is_spare(column)]


def _stop_column(columns: list[Column]) -> Column | None:
    """The column that numbers the stops, if there is one."""
    for column in columns:
        if column.role == "stop":
            if miscount := column.first_miscount:
                raise miscount.error(
                    "The stops must count up one at a time. Give each a row of its own."
                )
            return column
        # Line is also a heading in pay tables, so it must be seen to count.
        if column.role == "pattern" and not column.first_miscount:
            return column
    first, *rest = columns
    counts_up = not first.role and not first.first_miscount
    if rest and counts_up and any(column.share_of_numbers < 1 for column in columns):
        return first
    return None


def _is_header(top: Row, below: list[Column]) -> bool:
    """Whether a first row of words that are not known headings is a header all the same."""
    numeric = [cell for cell, column in zip(top, below, strict=True) if column.is_mostly_numbers]
    if any(is_usual_symbol(cell.text) for cell in top):
        return False
    if numeric:
        if len(top) > 2 and counts_from_one(texts_of(top[1:])):
            raise top[0].error(f"This row could be a header or a symbol's weights. {_ADD_A_HEADER}")
        return not any(re.match(r"[-–—\d]", cell.text) or is_number(cell) for cell in numeric)
    seen = {name_key(cell.text) for column in below for cell in filled(column.cells)}
    if len(top) == 1 or any(name_key(cell.text) in seen for cell in top):
        return False
    if len({name_key(cell.text) for cell in top}) == 1:
        return False
    # Headings such as "Band A, Band B" differ only at the end.
    if len({cell.text[:-1] for cell in top}) > 1 or len(top[0].text) == 1:
        raise top[0].error(f"This row could be a header or the first stop. {_ADD_A_HEADER}")
    return True


def _symbol_column(columns: list[Column], has_stops: bool) -> Column | None:
    """The one column of symbols, if the others are its weights. None for a table of strips."""
    named = [column for column in columns if column.role == "symbol"]
    first, *rest = columns
    if not rest or len(named) > 1:
        return None
    if named:
        return named[0]
    if first.role == "reel":
        return None
    other_cells = [cell for column in rest for cell in column.cells]
    if share_of_numbers(other_cells) <= 0.5 or (has_stops and first.is_mostly_numbers):
        return None
    if first.is_mostly_numbers and not any(column.role == "reel" for column in rest):
        raise first.cells[0].error(_SYMBOLS_OR_WEIGHTS)
    return first


def _ends_in_bare_total(symbols: Column, weights: list[Column], separator: str) -> bool:
    """Whether the last row has no symbol, and is the sum of every reel."""
    if symbols.cells[-1].text or len(symbols.cells) < 3:
        return False
    numbers = _weight_reader(weights, separator)
    for column in weights:
        *parts, last = (_weight(cell, numbers) for cell in column.cells)
        if abs(sum(parts) - last) > _tolerance(parts):
            return False
    return True


def _refuse_second_kind_of_weight(weights: list[Column]) -> None:
    """Refuse shares beside counts, which would be read as another reel."""
    labels = [column.label for column in weights if column.role == "weight"]
    if len({re.sub(r"\d", "", label.text) for label in labels}) > 1:
        raise labels[1].error(
            "This is a second kind of weight. Keep one, or head them Reel 1, Reel 2."
        )


def _refuse_unlabelled_sum(symbols: Column, weights: list[Column]) -> None:
    """Refuse a row of sums that is not called Total, which would be read as another symbol."""
    last = symbols.cells[-1]
    if len(symbols.cells) <= 4 or is_usual_symbol(last.text):
        return
    for column in weights:
        if not all(re.fullmatch("[0-9]{1,39}", cell.text) for cell in column.cells):
            return
        counts = [int(cell.text) for cell in column.cells]
        if sum(counts[:-1]) != counts[-1]:
            return
    raise last.error(
        "This row is the sum of those above. Call it Total or, if a symbol, move it up."
    )


def _refuse_repeats(cells: list[Cell]) -> None:
    rows: dict[str, int] = {}
    for cell in filled(cells):
        key = name_key(cell.text)
        if key in rows:
            raise cell.error(f"This symbol is in row {rows[key]} too. Give each symbol one row.")
        rows[key] = cell.row


def _reels(pairs: Sequence[_ReelColumns], separator: str) -> list[Reel]:
    if len(pairs) > limits.REELS:
        raise SlotError(f"It has {len(pairs)} reels, and the most is {limits.REELS}.")
    _refuse_unheaded_reel(pairs)
    numbers = _weight_reader([pair.weights for pair in pairs if pair.weights], separator)
    reels = []
    for symbols, weights in pairs:
        strip = _strip(symbols, weights)
        values = _weights(weights, len(strip), numbers) if weights else None
        with located(f"Column {(weights or symbols).cells[0].column}"):
            reels.append(Reel(strip, values))
    return reels


def _refuse_unheaded_reel(pairs: Sequence[_ReelColumns]) -> None:
    """Where some columns are headed as reels, refuse one that is not."""
    columns = [
        weights if weights and symbols.role != "reel" else symbols for symbols, weights in pairs
    ]
    unheaded = [column for column in columns if column.role != "reel"]
    if 0 < len(unheaded) < len(columns):
        raise unheaded[0].label.error(
            "This column is not headed as a reel. Name it so, or delete it."
        )


def _weight_reader(weights: list[Column], separator: str) -> NumberReader:
    cells = [cell for column in weights for cell in column.cells]
    return NumberReader(cells, separator, "weight", whole=False)


def _strip(symbols: Column, weights: Column | None) -> list[str]:
    """A reel's symbols, down to its last row with a symbol or a weight."""
    length = 1
    for place, cell in enumerate(symbols.cells):
        if cell.text or (weights and weights.cells[place].text):
            length = place + 1
    names = []
    for cell in symbols.cells[:length]:
        if not cell.content:
            raise cell.error("A symbol is missing. For a blank stop, write BLANK.")
        try:
            names.append(clean_name(cell.text))
        except SlotError as error:
            raise cell.error(str(error)) from None
    return names


def _weights(column: Column, length: int, numbers: NumberReader) -> list[Fraction]:
    cells = column.cells[:length]
    weights = [_weight(cell, numbers) for cell in cells]
    total = sum(weights, Fraction())
    in_percent = any(is_percentage(cell) for cell in cells)
    if in_percent and abs(total - 1) > Fraction(1, 50):
        raise cells[0].error(
            f"This reel's percentages add up to {decimal(100 * total)}%, not 100%."
        )
    stated = column.total
    if stated and is_number(stated):
        claimed = numbers.read(stated)
        # Plain numbers that add up to 100 are percentages without their signs.
        if is_percentage(stated) and total > 2:
            claimed *= 100
        if abs(claimed - total) > _tolerance(weights):
            raise stated.error(f"This reel's weights add up to {decimal(total, 4)}, not to this.")
    return weights


def _weight(cell: Cell, numbers: NumberReader) -> Fraction:
    return Fraction() if _DASH.fullmatch(cell.text) else numbers.read(cell)


def _tolerance(weights: list[Fraction]) -> Fraction:
    """The error allowed in a sum: rounded shares need not add up exactly, but counts must."""
    total = sum(weights, Fraction())
    is_counts = all(weight.denominator == 1 for weight in weights) and total != 1
    return Fraction() if is_counts else total / 50
