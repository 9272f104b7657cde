"""The headings of a user's table."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from slotwidget.common.wording import listed, shown

if TYPE_CHECKING:
    import pandas as pd


def heading(label: object) -> str:
    """A label as lower-case words, so that 'student_name' and ' STUDENT NAME:' are the same."""
    return " ".join(re.findall(r"[^\W_]+", str(label).casefold()))


def columns_of(frame: pd.DataFrame) -> str:
    """A frame's column labels, listed for a message."""
    return listed(shown(label) for label in frame.columns) or "none"
