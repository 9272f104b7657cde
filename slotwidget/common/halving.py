"""A search by halving. `bisect` cannot take a range that is longer than a browser's 32 bits."""

from collections.abc import Callable


def least_that_is_enough(is_too_low: Callable[[int], bool], too_low: int, enough: int) -> int:
    """The least whole number that is not too low, given one that is and one that is not."""
    while enough - too_low > 1:
        middle = (too_low + enough) // 2
        if is_too_low(middle):
            too_low = middle
        else:
            enough = middle
    return enough
