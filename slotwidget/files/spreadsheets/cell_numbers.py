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
    r"(?:e(?P<power>[-+]?\d{1,2})| ?/ ?(?P<denominator>[1-9]\d{0,20}))?"
    rf"(?:[.,]-)? ?(?P<percent>%)? ?(?:{_CURRENCY}|(?:chip|coin|credit|point)s?)?\)?",
    re.IGNORECASE | re.ASCII,
)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # 1,500 or 1.500
_UNITS = re.compile(r"\d*|\d{1,3}(\D\d{2,3})*\D\d{3}")  # plain, or grouped as in 1,000 or 1,00,000
_TO_ASCII = str.maketrans("−–’⁄", "--'/")
_OTHER_MARK = {".": ",", ",": "."}


def is_number(cell: Cell) -> bool:
    return _match(cell) is not None


def is_percentage(cell: Cell) -> bool:
    match = _match(cell)
    return bool(match and match["percent"])


class NumberReader:
    """Reads the numbers of one table. Those that are clear settle whether 1.500 is 1500."""

    def __init__(self, cells: Sequence[Cell], separator: str, what: str, *, whole: bool) -> None:
        self._separator = separator
        self._what = what
        self._whole = whole
        self._decimal_marks: set[str] = set()  # those that some number plainly uses
        self._has_plain_number = False  # one with no mark of either kind, or a workbook's own
        for cell in cells:
            if cell.is_numeric:
                self._has_plain_number = True
            elif match := _match(cell):
                digits = match["digits"].strip()
                if digits.isdigit():
                    self._has_plain_number = True
                elif mark := _decimal_mark_shown(digits):
                    self._decimal_marks.add(mark)

    def read(self, cell: Cell) -> Fraction:
        """A cell's number, which must not be negative."""
        number = self.read_fraction(cell)
        if self._whole and number.denominator > 1:
            raise cell.error(f"The {self._what} must be a whole number.")
        return number

    def read_fraction(self, cell: Cell) -> Fraction:
        """A cell's number, leaving it to the caller to refuse a fraction where none is allowed."""
        if not cell.content:
            advice = "" if self._whole else " Write 0 for none."
            raise cell.error(f"The {self._what} is missing.{advice}")
        match = _match(cell)
        if not match:
            raise cell.error(f"The {self._what} must be a number.")
        units, _, decimals = match["digits"].strip().partition(self._decimal_mark(cell, match))
        if not _UNITS.fullmatch(units) or re.search(r"\D", decimals):
            raise cell.error(f"The {self._what} is not a number that can be read.")
        units = re.sub("[^0-9]", "", units)
        number = Fraction(f"{units or 0}.{decimals or 0}e{match['power'] or 0}")
        if match["denominator"]:
            number /= int(match["denominator"])
        if match["percent"]:
            number /= 100
        if number and match["sign"] in ("-", "("):
            raise cell.error(f"The {self._what} cannot be negative.")
        if self._whole and match["percent"]:
            raise cell.error(f"The {self._what} must be a whole number.")
        return number

    def _decimal_mark(self, cell: Cell, match: re.Match[str]) -> str:
        """The decimal mark to read a number by."""
        digits = match["digits"].strip()
        if match["power"]:  # 1.500E+03 has no thousands mark
            return "," if "," in digits else "."
        if cell.is_numeric:
            return "."
        if ambiguous := _AMBIGUOUS.fullmatch(digits):
            return self._decimal_mark_from_context(cell, digits, ambiguous[1])
        return _decimal_mark_shown(digits) or "."

    def _decimal_mark_from_context(self, cell: Cell, digits: str, mark: str) -> str:
        """The decimal mark for a number such as 1.500, whose own `mark` could be of either kind."""
        if len(self._decimal_marks) == 1:
            return next(iter(self._decimal_marks))
        if is_percentage(cell):
            return mark
        # Files are split by commas where the point is decimal, and by semicolons where not.
        is_usual_for_thousands = (self._separator, mark) in ((",", ","), (";", "."))
        # A 1.000 beside plain numbers is a thousand, and so is a 1.500 that has to be whole.
        looks_like_thousands = self._has_plain_number if digits.endswith("000") else self._whole
        if not self._decimal_marks and (is_usual_for_thousands or looks_like_thousands):
            return _OTHER_MARK[mark]
        raise cell.error(
            f"This could be {digits.replace(mark, '')} or a number with three decimals. "
            "Leave out the thousands mark, or add a 0 after the decimals."
        )


def _match(cell: Cell) -> re.Match[str] | None:
    if any(unicodedata.category(each) == "No" for each in cell.text[:100]):
        return None  # normalising would make 1½ into 11/2, and 10³ into 103
    text = unicodedata.normalize("NFKC", cell.text[:100])
    return _NUMBER.fullmatch(text.translate(_TO_ASCII))


def _decimal_mark_shown(digits: str) -> str | None:
    """The decimal mark that a number's own spelling shows, as in 0,25 or 1,000,000."""
    marks: list[str] = re.findall("[.,]", digits)
    if not marks or _AMBIGUOUS.fullmatch(digits):
        return None
    last = marks[-1]
    return _OTHER_MARK[last] if marks.count(last) > 1 else last
