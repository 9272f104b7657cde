"""A machine's list of reels, in which each symbol has one spelling."""

from collections.abc import Iterable

from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import Names
from slotwidget.machine import limits
from slotwidget.machine.reel import Reel, as_reel


def reel_label(index: int) -> str:
    """A reel's name in a message, which may be read on screen or in Python."""
    return f"Reel {index + 1} (reels[{index}])"


def check_reels(reels: object, known: Iterable[str] = ()) -> tuple[tuple[Reel, ...], Names]:
    """The reels, and their symbols together with any that are known already."""
    checked = []
    for index, reel in enumerate(items(reels, "The list of reels", limits.REELS)):
        with located(reel_label(index)):
            checked.append(as_reel(reel))
    if not checked:
        raise SlotError("A machine needs at least one reel.")
    typed = dict.fromkeys([*known, *(symbol for reel in checked for symbol in reel.strip)])
    symbols = Names(typed)
    if len(symbols.all) > limits.SYMBOLS:
        raise SlotError(f"A machine can have at most {limits.SYMBOLS} different symbols.")
    if len(symbols.all) < len(typed):
        checked = [type(reel)(map(symbols.find, reel.strip), reel.weights) for reel in checked]
    return tuple(checked), symbols
