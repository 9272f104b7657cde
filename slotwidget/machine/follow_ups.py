"""Which reels a nudge or a respin may move."""

from __future__ import annotations

from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from slotwidget.common.checks import is_whole, items
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed, shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine

Kind: TypeAlias = Literal["nudge", "respin"]

NUDGE_STEP = -1  # the symbol above comes down into place


class FollowUp(NamedTuple):
    kind: Kind
    reels: tuple[int, ...]


def every_follow_up(machine: Machine) -> list[FollowUp]:
    """All that a machine offers: nudges before respins, and fewer reels before more."""
    reels = range(len(machine.reels))
    return [
        FollowUp(kind, chosen)
        for kind in machine._follow_ups
        for size in reels[1:]
        for chosen in combinations(reels, size)
    ]


def follow_up_name(kind: str, reels: tuple[int, ...]) -> str:
    """'Nudge reels 1 and 3', counting from 1 as the screen does."""
    return f"{kind.capitalize()} reel{'s' * (len(reels) > 1)} {listed(reel + 1 for reel in reels)}"


def check_chosen_reels(reels: object, total: int, kind: str) -> tuple[int, ...]:
    """The reels of a follow-up, in order: some of them, never all."""
    if is_whole(reels):
        reels = [reels]
    given = items(list(reels) if isinstance(reels, set) else reels, "The reels", limits.STOPS)
    for reel in given:
        if not is_whole(reel) or not 0 <= reel < total:
            raise SlotError(f"There is no reel {shown(reel)}. Reels count from 0 to {total - 1}.")
    if len(set(given)) < len(given):
        raise SlotError(f"A {kind} moves each reel once, but {shown(given)} names one twice.")
    if not given:
        raise SlotError(f"Choose at least one reel to {kind}.")
    if len(given) == total:
        raise SlotError(f"A {kind} cannot move every reel. Hold at least one.")
    return tuple(sorted(map(int, given)))
