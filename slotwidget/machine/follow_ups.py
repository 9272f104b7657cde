"""A nudge or a respin: which reels it may move, and where it leaves them."""

from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from slotwidget.common.checks import is_whole, items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import listed, shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import Wholes
from slotwidget.machine.spin import Stops

Kind: TypeAlias = Literal["nudge", "respin"]


def nudged(stop: Wholes, length: int) -> Wholes:
    """A reel's stop after a nudge, which brings the symbol above down into place."""
    above: Wholes = (stop - 1) % length
    return above


class FollowUp(NamedTuple):
    """A nudge or a respin of some reels."""

    kind: Kind
    reels: tuple[int, ...]

    def stops(self, machine: Machine, before: Stops, respun: Stops) -> Stops:
        """The stops afterwards, given where each reel would land if it were spun again."""
        after = list(before)
        for reel in self.reels:
            if self.kind == "respin":
                after[reel] = respun[reel]
            else:
                after[reel] = nudged(before[reel], len(machine.reels[reel]))
        return tuple(after)


def offered(machine: Machine) -> tuple[Kind, ...]:
    """The kinds of follow-up that a machine offers."""
    return tuple(kind for kind in ("nudge", "respin") if getattr(machine, kind))


def every_follow_up(machine: Machine) -> list[FollowUp]:
    """The follow-ups that a machine offers: nudges before respins, fewer reels before more."""
    reels = range(len(machine.reels))
    return [
        FollowUp(kind, chosen)
        for kind in offered(machine)
        for size in reels[1:]
        for chosen in combinations(reels, size)
    ]


def check_strategy_answer(machine: Machine, answer: object) -> FollowUp | None:
    """The follow-up, if any, that a user's strategy function returned for one window."""
    if answer is None:
        return None
    with located(f"The strategy chose {shown(answer)}"):
        if isinstance(answer, tuple | list) and len(answer) == 2 and answer[0] in offered(machine):
            return check_follow_up(machine, *answer)
        forms = listed(["None", *(f"({kind!r}, reels)" for kind in offered(machine))], "or")
        raise SlotError(f"On {machine.name} it must return {forms}.")


def check_follow_up(machine: Machine, kind: Kind, reels: object) -> FollowUp:
    """A follow-up of the reels that a user named, which must be some and never all."""
    total = len(machine.reels)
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
    return FollowUp(kind, tuple(sorted(map(int, given))))
