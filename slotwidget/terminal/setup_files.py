"""An argument that may be a set-up's text, or the name of a file that holds one."""

import os
import re

from slotwidget.catalog.presets import PRESETS
from slotwidget.files import disk, machine_file

# One word, a path, or anything that ends as the name of a file does.
_NAME = re.compile(r"[^\W\d][\w-]*|[\w.~/\\:-]*[/\\][^\W\d][\w.-]*|[^=;\n]*[^.]\.[A-Za-z]\w*")
_MACHINE_LINE = re.compile(r"(?m)^\s*(\[|[\"']?(format|reel|paytable)[\"']?\s*=)")


def setup_text(argument: str) -> str:
    """The contents of the file that the argument names, or else the argument itself."""
    if not _is_a_name(argument):
        return argument
    with disk.about_file(argument) as file:
        return disk.read_text(file, disk.MEGABYTE)


def names_a_machine(argument: str) -> bool:
    """Whether the argument is meant as a machine, built in or in a file, and not as a set-up."""
    if argument.casefold() in PRESETS or argument.casefold().endswith(".toml"):
        return True
    if _is_a_file(argument):
        with disk.about_file(argument) as file:
            return bool(_MACHINE_LINE.search(disk.read_text(file, machine_file.MOST_BYTES)))
    return _is_a_name(argument)


def _is_a_name(argument: str) -> bool:
    return _is_a_file(argument) or bool(_NAME.fullmatch(argument))


def _is_a_file(argument: str) -> bool:
    """Unlike Path's own method, this takes text that is too long to be a path."""
    return os.path.isfile(os.path.expanduser(argument))  # noqa: PTH111, PTH113
