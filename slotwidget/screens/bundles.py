"""The front ends that `make bundle` builds."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    """As text: given a path, anywidget would keep every instance alive."""
    return files("slotwidget").joinpath("static", name).read_text(encoding="utf-8")
