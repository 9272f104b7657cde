"""Faults in what a class handed in. One student's must not stop the rest, nor pass unnoticed."""

from collections.abc import Iterator
from contextlib import contextmanager

from slotwidget.common.errors import SlotError, warn
from slotwidget.common.wording import counted


@contextmanager
def collect_errors(problems: list[str]) -> Iterator[None]:
    """Add any refusal inside the block to the list, and carry on after the block."""
    try:
        yield
    except SlotError as error:
        problems.append(str(error))


def bulleted(problems: list[str]) -> str:
    """Every problem on a line of its own. However many there are, none is cut."""
    return "".join(f"\n- {problem}" for problem in problems)


def printable(text: str) -> str:
    """Text without control characters, which a student could put in an answer or a file's name."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def warn_of(problems: list[str], subject: str) -> None:
    """Give one warning that lists all the problems, if there are any."""
    if problems:
        warn(f"{counted(len(problems), 'problem')} with the {subject}:{bulleted(problems)}")
