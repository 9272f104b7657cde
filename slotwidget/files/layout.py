"""Finds the header and the body among a table's titles, notes and totals."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, TypeAlias

from slotwidget.common.errors import SlotError
from slotwidget.files.cell_numbers import is_number
from slotwidget.files.cells import Cell, Row

Role: TypeAlias = Literal["reel", "symbol", "stop", "weight", "prize", "pattern", "total", "note"]

_ORDINALS = "first|second|third|fourth|fifth|sixth"
_CARDINALS = "one|two|three|four|five|six"
_REEL = r"(?:reel|wheel|drum|slot|column|col|walze|rolle|rouleau|rodillo|rullo|r)"
_HEADINGS: dict[Role, str] = {
    "reel": rf"(?:\w+ )*?{_REEL} ?(?:no )?(?:\d|[a-f]|{_CARDINALS})(?: .*)?"
    rf"|(?:{_ORDINALS}|\d(?:st|nd|rd|th)|left|middle|centre|center|right)(?: {_REEL}| symbol)?"
    r"|reel|strip|(?:symbol|position) ?\d",
    "symbol": r"(?:symbol|symbole|simbolo|fruit|icon|picture|face|item|outcome)s?"
    r"(?: name| reels?)?|name",
    "stop": r"(?:stop|position|pos|index|row|rule)s?(?: no| number)?|no|nr|number|#",
    "weight": r"(?:weight|count|frequency|probability|chance|odds|ways|virtual stops)s?(?: \w+)?",
    "prize": r"(?:pay|payout|pay out|payoff|payment|prize|win|winning|award|reward|amount|credit"
    r"|coin|chip|point|gewinn|gain|premio)s?(?: \w+)?",
    "pattern": r"(?:combination|combo|pattern|line|result|match|winning \w+)s?",
    "total": r"(?:grand )?(?:total|sum|summe|gesamt|totaal|totale)s?(?: \w+)?",
    "note": r"(?:note|comment|remark|description|return|contribution)s?",
}
_ROWS_SEARCHED = 30
_RULED_LINE = re.compile(r"[-=_:+ ]{3,}|```\w*")


def role(cell: Cell) -> Role | None:
    """What a heading says that its column holds."""
    if len(cell.text) > 40:
        return None
    plain = unicodedata.normalize("NFKD", cell.text.casefold()).encode("ascii", "ignore").decode()
    words = " ".join(re.findall("[a-z0-9]+", re.sub(r"\(.*\)", "", plain))) or plain
    return next((name for name, each in _HEADINGS.items() if re.fullmatch(each, words)), None)


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.text]


def is_note(row: Row) -> bool:
    """Whether a row is a remark, a comment or a ruled line, and no part of the table."""
    first, *others = cells = filled(row)
    if all(_RULED_LINE.fullmatch(cell.text) for cell in cells) or re.match(
        r"(#|//) \w", first.text
    ):
        return True
    is_prose = len(first.text.split()) > 2 or re.search(r"\w[:.!](\s|$)", first.text) is not None
    return is_prose and not others


@dataclass(frozen=True, eq=False)
class Column:
    heading: Cell | None
    cells: list[Cell]
    total: Cell | None = None

    @property
    def role(self) -> Role | None:
        return role(self.heading) if self.heading else None

    @property
    def share_of_numbers(self) -> float:
        cells = filled(self.cells)
        return sum(map(is_number, cells)) / max(len(cells), 1)

    @property
    def counts_rows(self) -> bool:
        """Whether it runs 1, 2, 3 or 0, 1, 2."""
        texts = [re.sub(r"(?i)^stop |\.0*$", "", cell.text) for cell in self.cells]
        return any(texts == [*map(str, range(start, start + len(texts)))] for start in (0, 1))


def find_header(rows: list[Row]) -> int | None:
    """The place of the row that is made of known headings, if there is one."""
    best, most = None, 0
    for place, row in enumerate(rows[:_ROWS_SEARCHED]):
        roles, cells = [name for name in map(role, filled(row)) if name], filled(row)
        numbers = [cell.text for cell in cells if is_number(cell)]
        reels_by_number = len(numbers) > 1 and numbers == [*map(str, range(1, len(numbers) + 1))]
        if reels_by_number and (roles or (place == 0 and len(numbers) == len(cells) < len(row))):
            return place
        if numbers and roles.count("reel") < 2 and len(roles) < 3:
            if len(cells) >= len(filled(rows[-1])):
                break  # the data has begun
        elif (
            len(roles) > most and (len(cells) > 1 or len(row) == 1) and 3 * len(roles) >= len(cells)
        ):
            best, most = place, len(roles)
    return best


def columns_of(rows: list[Row], header: int | None) -> list[Column]:
    """The columns below a header, or of a whole table, less any titles, notes and total."""
    headings = None if header is None else rows[header]
    body = [row for row in rows[0 if header is None else header + 1 :] if not is_note(row)]
    if headings:
        body = [row for row in body if [c.text for c in row] != [c.text for c in headings]]
    else:
        widest = max((len(filled(row)) for row in body), default=0)
        while widest > 1 and len(filled(body[0])) == 1:
            del body[0]
    total = None
    if len(body) > 1 and "total" in map(role, filled(body[-1])):
        total = body.pop()
    if not body:
        raise SlotError("The table has no rows of data.")
    columns = [
        Column(headings[place] if headings else None, list(cells), total[place] if total else None)
        for place, cells in enumerate(zip(*body, strict=True))
    ]
    return [
        c
        for c in columns
        if (filled(c.cells) or c.role in ("reel", "prize", "symbol"))
        and c.role not in ("note", "total")
    ]


def in_reel_order(columns: list[Column]) -> list[Column]:
    """Columns sorted by the numbers in their headings, which must then be 1, 2, 3 and so on."""
    numbered = []
    for column in columns:
        number = _reel_number(column.heading.text, len(columns)) if column.heading else None
        if number is None or column.role != "reel":
            return columns
        numbered.append((number, column))
    numbered.sort(key=lambda pair: pair[0])
    for expected, (found, column) in enumerate(numbered, start=min(numbered[0][0], 1)):
        if found != expected and column.heading:
            raise column.heading.error(
                f"This should be reel {expected}. Is one missing or doubled?"
            )
    return [column for _, column in numbered]


def _reel_number(heading: str, reels: int) -> int | None:
    if digit := re.search(r"\d", heading):
        return int(digit[0])
    numbers = {"left": 1, "middle": 2, "centre": 2, "center": 2, "right": reels}
    for words in (_ORDINALS, _CARDINALS):
        numbers |= {word: number for number, word in enumerate(words.split("|"), start=1)}
    return next((numbers[word] for word in heading.casefold().split() if word in numbers), None)
