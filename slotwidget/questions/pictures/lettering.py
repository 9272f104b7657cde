"""The room that text needs. Widths are those of DejaVu Sans, the widest of the usual fonts."""

import unicodedata
from functools import lru_cache

FONT = 13  # pixels
SMALL = 0.8  # the size of "small" text, beside the usual
LINE = 16  # the height of a line

_BOLD = 1.12
_WIDTHS = {  # as shares of the font's size
    " ,.'ijlIJ": 0.32,
    ":;/|()-!frt": 0.41,
    "%&mwMW@#<>=+^~−×÷≈≠≤≥…": 0.98,
}


@lru_cache(maxsize=1024)
def width_of(text: str, look: str = "") -> float:
    """The most pixels that a line of text takes."""
    width = FONT * sum(map(_width_of_letter, text))
    if "bold" in look:
        return width * _BOLD
    return width * SMALL if "small" in look else width


def least_width_of(text: str) -> float:
    """The width of a text that is wrapped as tightly as it can be."""
    return max(map(width_of, text.split()), default=0)


def wrapped(text: str, room: float) -> list[str]:
    """A text's lines. It breaks only at spaces, so a word or a number is never cut."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def shortened(name: str, room: float) -> str:
    """As much of a name as fits in small text. Part of a number would be another number."""
    if any(map(str.isdigit, name)):
        return name if width_of(name, "small") <= room else ""
    while name and width_of(name, "small") > room:
        name = name[:-1]
    return name


def _width_of_letter(letter: str) -> float:
    for letters, width in _WIDTHS.items():
        if letter in letters:
            return width
    if unicodedata.east_asian_width(letter) in ("W", "F"):  # emoji too
        return 1.3
    return 0.78 if letter.isupper() or not letter.isascii() else 0.64
