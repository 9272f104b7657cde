"""A machine that may not be as advertised. Its code alone decides, so no key is needed to play.

How a code is made and what it means are stored in saved games and teachers' keys, so neither may
ever change.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from slotwidget.catalog.presets import preset
from slotwidget.common.checks import whole
from slotwidget.common.chi_square import critical_value, noncentral_tail
from slotwidget.common.draws import draw_below, following_seed, seed_in_use
from slotwidget.common.errors import SlotError
from slotwidget.common.tables import html_text
from slotwidget.common.wording import shown
from slotwidget.machine import limits
from slotwidget.machine.dealer import Dealer
from slotwidget.machine.machine import Machine, check_machine
from slotwidget.machine.phrases import reel_columns
from slotwidget.machine.reel import Reel, weights_by_symbol

if TYPE_CHECKING:
    import pandas as pd

LEVEL = 0.05
_POWER = 0.95  # by the usual approximation, which leaves room for the promised 90%
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L to confuse
_BODY, _CHECK = 6, 4


class Rigging(NamedTuple):
    """One symbol comes up half as often as advertised on one reel."""

    reel: int
    symbol: str
    effect: Fraction  # the chi-square that each pull adds, on average


@dataclass(frozen=True, repr=False)
class Mystery:
    """An advertised machine and a code. Give it to `SlotWidget` or `Game`, or `sample` it.

    >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    >>> sw.Game(puzzle).allow_undo
    False
    """

    machine: Machine
    code: str

    def __post_init__(self) -> None:
        machine = advertised(self.machine)
        riggings_for(machine)
        object.__setattr__(self, "machine", machine)
        object.__setattr__(self, "code", _checked_code(machine, self.code))

    @property
    def pulls_needed(self) -> int:
        """With this many pulls, a 5% test by reel catches rigging at least 9 times in 10.

        >>> sw.mystery(sw.classic(), "NJMSV-BHXJN").pulls_needed
        600
        """
        return pulls_needed(self.machine)

    def sample(self, n: int, *, seed: int | None = None) -> pd.DataFrame:
        """A row for each of n pulls: the middle row's symbols, and the prize at a bet of 1.

        With no seed it gives the same pulls each time, and a larger sample extends a smaller one.
        They are this code's own. Do not give a class one seed: all the fair samples would agree.

        >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
        >>> print(puzzle.sample(500)["prize"].sum())
        900
        """
        import pandas as pd

        machine = self.machine
        pulls = range(1, whole(n, "The number of pulls", most=limits.PULLS_AT_ONCE) + 1)
        seed = following_seed(_number(self.code), 0) if seed is None else seed_in_use(seed)
        rows = [
            (*paid.window[machine.rows // 2], paid.prize + sum(each.prize for each in free))
            for paid, free in map(Dealer(machine, true_reels(self), seed).pull, pulls)
        ]
        return pd.DataFrame(rows, pd.Index(pulls, name="pull"), [*reel_columns(machine), "prize"])

    def __repr__(self) -> str:
        return f"<Mystery {self.code}, advertised as {self.machine.name!r}>"

    def _repr_html_(self) -> str:
        title = html_text(f"Mystery {self.code}. This is the machine as advertised:")
        return f"<p>{title}</p>{self.machine._repr_html_()}"


MachineLike: TypeAlias = Machine | Mystery | str  # the last is a built-in machine's name


def advertised(machine: object) -> Machine:
    """The Machine that a MachineLike stands for: of a mystery, all that a student knows."""
    if isinstance(machine, str):
        return preset(machine)
    if isinstance(machine, Mystery):
        return machine.machine.replace(name=f"{machine.machine.name[:80]}, as advertised")
    return check_machine(machine)


def rigging_of(puzzle: Mystery) -> Rigging | None:
    """The rigging that a mystery's code brings, or None if it is fair."""
    riggings, number = riggings_for(puzzle.machine), _number(puzzle.code)
    if draw_below(2, number, "rigged"):
        return riggings[draw_below(len(riggings), number, "rigging")]
    return None


def true_reels(puzzle: Mystery) -> tuple[Reel, ...]:
    """The reels that a mystery really spins."""
    reels = list(puzzle.machine.reels)
    if rigging := rigging_of(puzzle):
        old = reels[rigging.reel]
        share = Fraction(weights_by_symbol(old)[rigging.symbol], sum(old.weights))
        # These factors halve the symbol's chance, and keep the others' proportions.
        weights = [
            weight * (1 - share if symbol == rigging.symbol else 2 - share)
            for symbol, weight in zip(old.strip, old.weights, strict=True)
        ]
        reels[rigging.reel] = Reel(old.strip, weights)
    return tuple(reels)


def mystery(machine: MachineLike, code: str) -> Mystery:
    """A student's own machine, fair or rigged, from the code that the teacher gave out.

    The machine is the advertised one: a `Machine`, or a built-in machine's name.

    >>> sw.mystery("classic", "njmsv bhxjn")
    <Mystery NJMSV-BHXJN, advertised as 'Classic bandit'>
    """
    return Mystery(advertised(machine), code)


def _checked_code(machine: Machine, code: object) -> str:
    letters = re.sub(r"[\s\-–—]", "", code).upper() if isinstance(code, str) else ""
    if letters != _with_check(machine, letters[:_BODY]).replace("-", ""):
        raise SlotError(
            f"{shown(code)} is not a code for {machine.name}. "
            "Look for a slip in its ten characters, and check that this is the right machine."
        )
    return _with_check(machine, letters[:_BODY])


def new_code(machine: Machine, *secret: str) -> str:
    """A code for this machine, fixed by some secret words but not revealing them."""
    return _with_check(machine, _letters(_number(repr(secret)), _BODY))


@lru_cache(maxsize=16)
def pulls_needed(machine: Machine) -> int:
    """The pulls that catch the least rigging of any code, so that they give nothing away."""
    degrees = 0
    for reel in machine.reels:
        possible = [symbol for symbol, weight in weights_by_symbol(reel).items() if weight]
        degrees += len(possible) - 1
    critical = critical_value(LEVEL, degrees)
    weakest = min(rigging.effect for rigging in riggings_for(machine))
    shift = next(n for n in range(1, 1000) if noncentral_tail(critical, degrees, n) >= _POWER)
    return 100 * math.ceil(shift / weakest / 100)


@lru_cache(maxsize=16)
def riggings_for(machine: Machine) -> list[Rigging]:
    """The ways to rig a machine, less those that would be much harder to catch than the rest."""
    riggings = [
        Rigging(number, symbol, Fraction(weight, 4 * (sum(reel.weights) - weight)))
        for number, reel in enumerate(machine.reels)
        for symbol, weight in weights_by_symbol(reel).items()
        if 0 < weight < sum(reel.weights)
    ]
    if not riggings:
        raise SlotError(f"{machine.name} cannot be rigged: no reel has two symbols to choose from.")
    enough = min(max(rigging.effect for rigging in riggings) / 2, Fraction(1, 40))
    return [rigging for rigging in riggings if rigging.effect >= enough]


def _number(text: str) -> int:
    return int.from_bytes(sha256(text.encode(errors="replace")).digest()[:16])


def _letters(number: int, length: int) -> str:
    base = len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def _with_check(machine: Machine, body: str) -> str:
    """A whole code. Its check letters cover the reels too, so the wrong machine refuses it."""
    stops = [
        f"{symbol} {weight}"
        for reel in machine.reels
        for symbol, weight in zip(reel.strip, reel.weights, strict=True)
    ]
    code = body + _letters(_number("\n".join([body, *stops])), _CHECK)
    return f"{code[:5]}-{code[5:]}"
