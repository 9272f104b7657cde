"""Knowing a student by name or number, however it was typed or pasted."""

import re

from slotwidget.common.names import clean_name, name_key

LONGEST_NAME = 100

# Characters that come along unseen when a number is pasted from a web page or a spreadsheet.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def student_name(typed: object) -> str:
    """A name as it is shown: as it was typed, but tidied."""
    visible = _INVISIBLE.sub("", typed) if isinstance(typed, str) else typed
    return clean_name(visible, "A student's name or number", LONGEST_NAME)


def student_key(name: str) -> str:
    """A name as it is compared, so that ' Ann  LEE' and 'ann lee' are one student.

    Papers are drawn from this key, so it may never change.
    """
    return " ".join(name_key(_INVISIBLE.sub("", name)).split())
