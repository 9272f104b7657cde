"""A slot machine that lives in a Jupyter cell and teaches probability.

>>> import slotwidget as sw
>>> sw.SlotWidget()  # doctest: +SKIP
"""

from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError
from slotwidget.machine.genstat import fruit
from slotwidget.machine.machine import Machine
from slotwidget.machine.presets import classic, sevens
from slotwidget.machine.reel import Reel
from slotwidget.play.game import Game
from slotwidget.play.moves import Move, Summary

if TYPE_CHECKING:
    from slotwidget.widgets.slot import SlotWidget

__version__ = "0.1.0"

__all__ = [
    "Game",
    "Machine",
    "Move",
    "Reel",
    "SlotError",
    "SlotWidget",
    "Summary",
    "classic",
    "fruit",
    "sevens",
]


def __getattr__(name: str) -> Any:
    # anywidget brings IPython with it, which scripts and the terminal should not wait for.
    if name == "SlotWidget":
        from slotwidget.widgets.slot import SlotWidget

        return SlotWidget
    raise AttributeError(f"module 'slotwidget' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
