"""The colour of each look. Every host takes a picture's colours from here."""

from functools import cache
from typing import TypeAlias

Colour: TypeAlias = tuple[str, str]  # in the light theme, and in the dark one

PAPER = ("#ffffff", "#13151b")

_SOFT = ("#545e75", "#a7b0c4")
_FAINT = ("#dde2ec", "#303646")
_COLOURS = {  # the first whose words a look has is its colour
    "box hit out": ("#fdf0cb", "#38301a"),
    "box miss out": ("#eceef3", "#20242f"),
    "box hit": ("#ffc21a", "#ffc21a"),
    "box miss bar": ("#6f9bf2", "#6f9bf2"),
    "box miss": ("#c5d7fb", "#3b5590"),
    "box observed": ("#d9662f", "#e07f3c"),
    "box outline": ("#c3cad9", "#454d63"),
    "box ring": ("#545e75", "#8b95ad"),
    "box edge": PAPER,
    "line rule": _FAINT,
    "line branch out": _FAINT,
    "line branch": _SOFT,
    "line expected": ("#173f9e", "#b9d0ff"),
    "line tick": _SOFT,
    "line": ("#c2410c", "#ffa057"),
    "text out": ("#8f98ad", "#6d7790"),
    "text on-gold": ("#1b2233", "#1b2233"),
    "text soft": _SOFT,
    "text": ("#1b2233", "#edf0f8"),
}


@cache
def colour_of(kind: str, look: str) -> Colour:
    """The colour of a box, a line or a text that has this look."""
    words = {kind, *look.split()}
    return next(colour for name, colour in _COLOURS.items() if words.issuperset(name.split()))
