"""Removing Markdown's markup from a table whose cells are divided by bars."""

from __future__ import annotations

import html
import re

_ALIGNMENT_ROW = re.compile(r"(?m)^(?=.*\|)(?=.*(?:--|:-|-:))[-:| ]+$")
_IMAGE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_TAG = re.compile(r"(?i)</?(?:b|i|em|strong|code|span|br|img)\b[^<>]*>")
_EMPHASIS = re.compile(
    r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?![\s*_]|``?\w*$)(.{1,200}?)(?<![\s\\])\1(?!\w)"
)
_ESCAPE = re.compile(r"\\([*_`$#\[\]()-])")


def ready_to_split(text: str) -> str:
    """The table with nothing in its alignment row, and no bar that is not a divider."""
    return _ALIGNMENT_ROW.sub("", text, count=1).replace("\\|", "&#124;")


def without_markup(cell: str) -> str:
    """A cell as a reader sees it. A picture alone stands for its caption."""
    text = _IMAGE.sub("", cell).strip() or _IMAGE.sub(r"\1", cell)
    text = _TAG.sub(" ", _LINK.sub(r"\1", text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # bold may hold code or italics
    return html.unescape(_ESCAPE.sub(r"\1", text))
