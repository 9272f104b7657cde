"""Numbers as people type them: $1,000, 0,25, 15 %, 1/6."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from slotwidget.files.spreadsheets.cells import Cell

_CURRENCY = r"(?:[A-Z]{0,2}[$£€¥₹]|USD|EUR|GBP|CHF|kr\.?|[x×])"
_NUMBER = re.compile(
    rf"(?P<sign>[-+(]?) ?{_CURRENCY}? ?(?P<digits>(?=[.,]?\d)[\d.,' ]{{1,60}}?)"
    r"(?:e(?P<power>[-+]?\d{1,2})| ?/ ?(?P<under>[1-9]\d{0,20}))?"
    rf"(?:[.,]-)? ?(?P<percent>%)? ?(?:{_CURRENCY}|(?:chip|coin|credit|point)s?)?\)?",
    re.IGNORECASE | re.ASCII,
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_OTHER_MARK = {".": ",", ",": "."}


def is_number(cell: Cell) -> bool:
    return _match(cell) is not None


def is_percentage(cell: Cell) -> bool:
    return bool((match := _match(cell)) and match["percent"])


class NumberReader:
    """Reads the numbers of one table. Those that are clear settle whether 1.500 is 1500."""

    def __init__(self, cells: Sequence[Cell], separator: str, what: str, *, whole: bool) -> None:
        self._separator, self._what, self._whole = separator, what, whole
        spellings = [m["digits"].strip() for c in cells if not c.is_numeric and (m := _match(c))]
        self._marks = {mark for digits in spellings if (mark := _decimal_mark_shown(digits))}
        self._has_plain = any(map(str.isdigit, spellings)) or any(c.is_numeric for c in cells)

    def read(self, cell: Cell) -> Fraction:
        """A cell's number, which must not be negative."""
        number = self.read_fraction(cell)
        if self._whole and number.denominator > 1:
            raise cell.error(f"The {self._what} must be a whole number.")
        return number

    def read_fraction(self, cell: Cell) -> Fraction:
        """The same, leaving it to the caller to refuse a fraction where whole numbers are due."""
        if not cell.content:
            raise cell.error(
                f"The {self._what} is missing." + " Write 0 for none." * (not self._whole)
            )
        match = _match(cell)
        if not match:
            raise cell.error(f"The {self._what} must be a number.")
        digits = match["digits"].strip()
        if match["power"]:  # 1.500E+03 has no thousands mark
            mark = "," if "," in digits else "."
        else:
            mark = (
                "."
                if cell.is_numeric
                else _decimal_mark_shown(digits) or self._settle(cell, digits)
            )
        units, _, decimals = digits.partition(mark)
        if not re.fullmatch(r"\d*|\d{1,3}(\D\d{2,3})*\D\d{3}", units) or re.search(r"\D", decimals):
            raise cell.error(f"The {self._what} is not a number that can be read.")
        number = Fraction(f"0{re.sub('[^0-9]', '', units)}.{decimals}0e{match['power'] or 0}")
        number /= int(match["under"] or 1) * (100 if match["percent"] else 1)
        if number and match["sign"] in ("-", "("):
            raise cell.error(f"The {self._what} cannot be negative.")
        if self._whole and match["percent"]:
            raise cell.error(f"The {self._what} must be a whole number.")
        return number

    def _settle(self, cell: Cell, digits: str) -> str:
        """The decimal mark to read a number by, when the number itself does not show it."""
        if not (match := _EITHER_WAY.fullmatch(digits)):
            return "."
        mark, is_round = match[1], digits.endswith("000")
        if len(self._marks) == 1:
            return next(iter(self._marks))
        if is_percentage(cell):
            return mark
        # Files are split by commas where the point is decimal, and by semicolons where not.
        is_usual_for_thousands = {",": ",", ";": "."}.get(self._separator) == mark
        if not self._marks and (
            is_usual_for_thousands or (self._has_plain if is_round else self._whole)
        ):
            return _OTHER_MARK[mark]
        raise cell.error(
            f"This could be {digits.replace(mark, '')} or a number with three decimals. "
            "Leave out the thousands mark, or add a 0 after the decimals."
        )


def _match(cell: Cell) -> re.Match[str] | None:
    if any(unicodedata.category(each) == "No" for each in cell.text[:100]):
        return None  # normalising would make 1½ into 11/2, and 10³ into 103
    text = unicodedata.normalize("NFKC", cell.text[:100])
    return _NUMBER.fullmatch(text.translate(str.maketrans("−–’⁄", "--'/")))


def _decimal_mark_shown(digits: str) -> str | None:
    marks = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    return str(_OTHER_MARK[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1])
