"""Reels from a table: a row for each symbol with its weights, or a row for each stop."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, zip_longest

from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import decimal
from slotwidget.common.names import clean_name, name_key
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number, is_percentage
from slotwidget.files.spreadsheets.cells import Cell, Row, Table
from slotwidget.files.spreadsheets.headings import (
    Role,
    is_extra,
    is_usual_symbol,
    reel_number,
    role,
)
from slotwidget.files.spreadsheets.layout import (
    Column,
    columns_of,
    filled,
    find_header,
    in_reel_order,
)
from slotwidget.machine import limits
from slotwidget.machine.reel import BySymbol, Reel

_DASH = re.compile("[-–—]")
_ADD_A_HEADER = (
    "Add a header row: 'Symbol, Reel 1, …' for weights, or 'Stop, Reel 1, …' for strips."
)
_SYMBOLS_OR_WEIGHTS = f"These numbers could be symbols or weights. {_ADD_A_HEADER}"


def reels_from_table(table: Table) -> list[Reel]:
    columns = _without_extras(_columns(_upright(table.rows)))
    stops = next(filter(_numbers_the_stops, columns), None)
    first = columns[0]
    if not stops and not first.role and len(columns) > 1 and not first.first_miscount:
        stops = first if any(column.share_of_numbers < 1 for column in columns) else None
    if stops and (miscount := stops.first_miscount):
        raise miscount.error("The stops must count up one at a time. Give each a row of its own.")
    columns = [column for column in columns if column is not stops]
    if not columns:
        raise SlotError("The table has no reels.")
    for column in columns:
        if column.role in ("prize", "pattern") and column.heading:
            raise column.heading.error("This column belongs in a pay table, not among the reels.")

    if symbols := _symbol_column(columns, has_stops=stops is not None):
        weights = [column for column in columns if column is not symbols]
        if _ends_in_bare_total(symbols, weights, table.separator):
            symbols, *weights = (replace(c, cells=c.cells[:-1]) for c in (symbols, *weights))
        if not stops:
            _refuse_repeats(symbols.cells)
        _refuse_workings(symbols, weights)
        reels = _reels([(symbols, each) for each in in_reel_order(weights)], table.separator)
        return reels if stops else [BySymbol(reel.strip, reel.weights) for reel in reels]
    strips = in_reel_order([column for column in columns if column.role != "weight"])
    contents = {frozenset(cell.text for cell in filled(strip.cells)) for strip in strips}
    if not stops and len(contents) > 1 and all(strip.share_of_numbers == 1 for strip in strips):
        raise first.cells[0].error(_SYMBOLS_OR_WEIGHTS)
    weights_of = {strip: after for strip, after in pairwise(columns) if after.role == "weight"}
    if len(strips) + len(weights_of.keys() & strips) != len(columns):
        raise SlotError("Each column of weights must follow the column of symbols that it is for.")
    return _reels([(strip, weights_of.get(strip)) for strip in strips], table.separator)


def reels_to_text(reels: Sequence[Reel]) -> str:
    """Tab-separated text that reads back as these reels."""
    labels, strip = [f"Reel {number + 1}" for number in range(len(reels))], reels[0].strip
    plain = not any(role(Cell(name, 0, 0)) for name in strip)
    columns: list[Sequence[object]]
    if plain and all(isinstance(reel, BySymbol) and reel.strip == strip for reel in reels):
        columns = [
            ["Symbol", *strip],
            *([n, *r.weights] for n, r in zip(labels, reels, strict=True)),
        ]
    else:
        columns = [["Stop", *range(1, max(map(len, reels)) + 1)]]
        for label, reel in zip(labels, reels, strict=True):
            columns += [[label, *reel.strip], ["Weight", *reel.weights]]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(zip_longest(*columns))
    return text.getvalue().rstrip("\n")


def _upright(rows: list[Row]) -> list[Row]:
    """The table with a column for each reel, if it has a row for each."""
    labelled = [at for at, row in enumerate(rows) if reel_number(filled(row)[0], 3) is not None]
    if len(labelled) < 2 or any(role(c) == "reel" for at in labelled for c in filled(rows[at])[1:]):
        return rows
    kept = [row for row in rows[max(labelled[0] - 1, 0) :] if len(filled(row)) > 1]
    if kept and role(kept[0][0]) == "reel" and reel_number(kept[0][0], 3) is None:
        kept[0] = [replace(kept[0][0], text=""), *kept[0][1:]]  # "Reel" heads the labels
    return [list(column) for column in zip(*kept, strict=True) if filled(list(column))]


def _columns(rows: list[Row]) -> list[Column]:
    header = find_header(rows)
    columns = columns_of(rows, header)
    if header is not None or len(columns[0].cells) < 2:
        return columns
    top = [column.cells[0] for column in columns]
    if _is_header(top, [replace(column, cells=column.cells[1:]) for column in columns]):
        return _columns_below(top, rows)
    return columns


def _without_extras(columns: list[Column]) -> list[Column]:
    """Leave out a code or a probability, where other columns plainly hold the reels."""
    roles = {column.role for column in columns}
    if "symbol" in roles and "reel" in roles:
        spare: tuple[Role | None, ...] = (None, "weight")
    elif "reel" in roles or {"symbol", "weight"} <= roles:
        spare = (None,)
    else:
        return columns
    # With no heading Symbol, a column before the reels may name the symbols by their code.
    start = 0 if "symbol" in roles else [c.role for c in columns].index("reel")
    return columns[:start] + [
        c for c in columns[start:] if not (c.role in spare and c.heading and is_extra(c.heading))
    ]


def _numbers_the_stops(column: Column) -> bool:
    """Line is also a heading in pay tables, so it must be seen to count."""
    return column.role == "stop" or (column.role == "pattern" and not column.first_miscount)


def _columns_below(top: Row, rows: list[Row]) -> list[Column]:
    """Leave out a row of unknown words, and look again: it may have been a title above a header."""
    place = next(place for place, row in enumerate(rows) if any(cell is top[0] for cell in row))
    return _columns(rows[place + 1 :])


def _is_header(top: Row, below: list[Column]) -> bool:
    """Whether a first row of words that are not known headings is a header all the same."""
    numeric = [
        cell for cell, column in zip(top, below, strict=True) if column.share_of_numbers > 0.5
    ]
    if any(is_usual_symbol(cell.text) for cell in top):
        return False
    if numeric:
        if len(top) > 2 and [cell.text for cell in top[1:]] == [*map(str, range(1, len(top)))]:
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
    weights = Column(None, [cell for column in rest for cell in column.cells])
    if weights.share_of_numbers <= 0.5 or (has_stops and first.share_of_numbers > 0.5):
        return None
    if first.share_of_numbers > 0.5 and not any(column.role == "reel" for column in rest):
        raise first.cells[0].error(_SYMBOLS_OR_WEIGHTS)
    return first


def _ends_in_bare_total(symbols: Column, weights: list[Column], separator: str) -> bool:
    """Whether the last row has no symbol, and is the sum of every reel."""
    if symbols.cells[-1].text or len(symbols.cells) < 3:
        return False
    numbers = NumberReader([c for w in weights for c in w.cells], separator, "weight", whole=False)
    for column in weights:
        *parts, last = (_weight(cell, numbers) for cell in column.cells)
        if abs(sum(parts) - last) > _slack(parts):
            return False
    return True


def _refuse_workings(symbols: Column, weights: list[Column]) -> None:
    """Refuse shares beside counts, or an unlabelled sum: they would add a reel or a symbol."""
    kinds = [c.heading for c in weights if c.heading and c.role == "weight"]
    if len({re.sub(r"\d", "", heading.text) for heading in kinds}) > 1:
        raise kinds[1].error(
            "This is a second kind of weight. Keep one, or head them Reel 1, Reel 2."
        )
    texts, last = [[cell.text for cell in column.cells] for column in weights], symbols.cells[-1]
    if not all(
        text.isascii() and text.isdigit() and len(text) < 40 for each in texts for text in each
    ):
        return
    adds_up = all(sum(map(int, each[:-1])) == int(each[-1]) for each in texts)
    if adds_up and len(symbols.cells) > 4 and not is_usual_symbol(last.text):
        raise last.error(
            "This row is the sum of those above. Call it Total or, if a symbol, move it up."
        )


def _refuse_repeats(cells: list[Cell]) -> None:
    rows: dict[str, int] = {}
    for cell in filled(cells):
        if (key := name_key(cell.text)) in rows:
            raise cell.error(f"This symbol is in row {rows[key]} too. Give each symbol one row.")
        rows[key] = cell.row


def _reels(pairs: Sequence[tuple[Column, Column | None]], separator: str) -> list[Reel]:
    if len(pairs) > limits.REELS:
        raise SlotError(f"It has {len(pairs)} reels, and the most is {limits.REELS}.")
    if any(
        symbols.role == "reel" or (weights and weights.role == "reel") for symbols, weights in pairs
    ):
        for symbols, weights in pairs:
            column = weights if weights and symbols.role != "reel" else symbols
            if column.role != "reel":
                raise column.label.error(
                    "This column is not headed as a reel. Name it so, or delete it."
                )
    every = [cell for _, weights in pairs if weights for cell in weights.cells]
    numbers = NumberReader(every, separator, "weight", whole=False)
    reels = []
    for symbols, weights in pairs:
        strip = _strip(symbols, weights)
        values = _weights(weights, len(strip), numbers) if weights else None
        with located(f"Column {(weights or symbols).cells[0].column}"):
            reels.append(Reel(strip, values))
    return reels


def _strip(symbols: Column, weights: Column | None) -> list[str]:
    used = [
        bool(c.text or (weights and weights.cells[at].text)) for at, c in enumerate(symbols.cells)
    ]
    length = len(used) - used[::-1].index(True) if any(used) else 1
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
    total, in_percent = sum(weights, Fraction()), any(map(is_percentage, cells))
    if in_percent and abs(total - 1) > Fraction(1, 50):
        raise cells[0].error(
            f"This reel's percentages add up to {decimal(100 * total)}%, not 100%."
        )
    stated = column.total
    if stated and is_number(stated):
        # Plain numbers that add up to 100 are percentages without their signs.
        claimed = numbers.read(stated) * (100 if is_percentage(stated) and total > 2 else 1)
        if abs(claimed - total) > _slack(weights):
            raise stated.error(f"This reel's weights add up to {decimal(total, 4)}, not to this.")
    return weights


def _weight(cell: Cell, numbers: NumberReader) -> Fraction:
    return Fraction() if _DASH.fullmatch(cell.text) else numbers.read(cell)


def _slack(weights: list[Fraction]) -> Fraction:
    """Rounded shares need not add up exactly, but counts must."""
    total = sum(weights, Fraction())
    is_counts = all(weight.denominator == 1 for weight in weights) and total != 1
    return Fraction() if is_counts else total / 50
