"""Seeded, exactly unbiased draws.

A draw is a hash of the seed and of a label such as ("pull", 12, 0), so there is no generator whose
state undo could forget, and no library whose next version could change a seed's spins.
"""

import secrets
from collections.abc import Sequence
from hashlib import shake_256
from itertools import count
from typing import TypeVar

from slotwidget.common.checks import whole
from slotwidget.common.errors import warn

T = TypeVar("T")

_LARGEST_SEED = 2**128
_OWN_SEEDS = 999_999_999  # short enough to read out to a class
_TYPED_SEEDS = 99_999  # kept for people, so that a saved game shows whether it seeded itself


def draw_below(bound: int, seed: int, *label: object) -> int:
    """A number from 0 to bound − 1, each equally likely, fixed by the seed and the label."""
    size, fair_below = _bytes_and_limit(bound)
    text = "/".join(map(str, (seed, *label)))
    for attempt in count():
        number = int.from_bytes(shake_256(f"{text}/{attempt}".encode()).digest(size))
        if number < fair_below:
            break
    return number % bound


def draws_below(bound: int, seed: int, word: str, numbers: Sequence[int], *rest: int) -> list[int]:
    """`draw_below` for the label (word, number, *rest), for each number."""
    size, fair_below = _bytes_and_limit(bound)
    from_bytes = int.from_bytes  # looked up once, since a long run makes millions of draws
    first_attempt = "/".join(map(str, (seed, word, "%d", *rest, 0))).encode()
    draws = []
    for number in numbers:
        drawn = from_bytes(shake_256(first_attempt % number).digest(size))
        if drawn < fair_below:
            draws.append(drawn % bound)
        else:
            draws.append(draw_below(bound, seed, word, number, *rest))
    return draws


def _bytes_and_limit(bound: int) -> tuple[int, int]:
    """The number of bytes to hash for a draw, and the limit below which they are unbiased."""
    size = bound.bit_length() // 8 + 8
    return size, 256**size // bound * bound


def shuffled(things: Sequence[T], seed: int, *label: object) -> list[T]:
    """A Fisher–Yates shuffle, fixed by the seed and the label."""
    result = list(things)
    for last in range(len(result) - 1, 0, -1):
        other = draw_below(last + 1, seed, *label, last)
        result[last], result[other] = result[other], result[last]
    return result


def check_seed(seed: object) -> int:
    """A seed, or 0 for none."""
    return 0 if seed is None else whole(seed, "The seed", most=_LARGEST_SEED)


def seed_in_use(seed: object) -> int:
    """The given seed or, for None and 0, a new one."""
    if checked := check_seed(seed):
        return checked
    if seed is not None:
        warn("seed=0 means 'choose a seed for me', as in Genstat. Use 1 or more to repeat a run.")
    return _OWN_SEEDS - secrets.randbelow(_OWN_SEEDS - _TYPED_SEEDS)


def was_typed(seed: int) -> bool:
    """Whether a seed is one that a game would not choose for itself."""
    return not _TYPED_SEEDS < seed <= _OWN_SEEDS


def following_seed(seed: int, pulls: int) -> int:
    """The seed that carries on from a game which stopped after this many pulls."""
    return 1 + draw_below(_OWN_SEEDS, seed, "next game", pulls)
