"""Every limit on work and memory. An exact answer that would take over a few seconds is refused.

Work is counted in multiply-adds, of which a laptop does about a billion a second. A cell is one
number in an array.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from slotwidget.common.errors import SlotError

CHIPS = PULLS = 10**15
PLAYERS = 10_000_000
BET = 1e100  # of a bet that grows: the squares of the balances must still fit in a float

AUTOMATON_TRANSITIONS = 250_000
PART_WINDOW_CELLS = 30_000_000
LAST_REEL_CELLS = 1_500_000_000

FREE_SPIN_TOTALS = 2**22

GRID_WINDOWS = 4_000_000
GRID_WORK = 150_000_000
WINDOWS_PUT_TO_A_STRATEGY = 200_000

WALK_WORK = 6e9
WALK_WORK_FOR_ODDS_TAB = 4e9
WALK_WORK_FOR_BANDS = 2e9
WALK_WORK_FOR_SLIDERS = 4e8
WALK_WORK_BESIDE_A_SIMULATION = 1.5e9
WALK_BALANCES = 5_000_000
SPARSE_WALK_CELLS = 2_000_000
KELLY_CELLS = 50_000_000  # each balance's bet is weighed over every outcome
BLOCK_CELLS = 8_000_000
SNAPSHOT_CELLS = 2_000_000  # kept with an answer, so that its bands need no second walk
DISTRIBUTION_LENGTH = 50_000_000

CHAIN_CELLS = 8_000_000
CHAIN_FILL = 40_000_000
CHAIN_STEP_WORK = 2_000_000_000

QUESTION_ROWS = 400_000
QUESTION_WORK = 8_000_000  # rows × terms
EXACT_BITS = 6_000  # twice as many can still be printed
EXACT_SUM_WORK = 6_000_000
SUM_PLACES = 2_000_000
SIMULATED_TRIALS = 1_000_000
SIMULATED_CELLS = 30_000_000

LADDER_DEPTH = 400
LADDER_CELLS = 2_000_000


class TooLargeError(SlotError):
    """A sound question that is past a limit on work or memory.

    >>> try:
    ...     sw.bankroll(sw.classic(), pulls=10**7)
    ... except sw.TooLargeError:
    ...     print("Simulate it instead.")
    Simulate it instead.
    """

    remedy: str = ""  # what to do instead, which is how the message ends


SIMULATE = "Use simulate() for an estimate."


def too_large(cause: str, remedy: str = SIMULATE) -> TooLargeError:
    """The error for work that is past a limit. Its message is the cause and then the remedy."""
    error = TooLargeError(f"This is too large to work out exactly: {cause}. {remedy}".strip())
    error.remedy = remedy
    return error


@contextmanager
def advising(remedy: str) -> Iterator[None]:
    """Advise this remedy for any error inside the block that would advise `SIMULATE`."""
    try:
        yield
    except TooLargeError as error:
        if error.remedy == SIMULATE:
            cause = str(error).removesuffix(SIMULATE)
            error.args = (f"{cause}{remedy}".strip(),)
            error.remedy = remedy
        raise


def within(number: int, most: int, what: str) -> int:
    """The number itself, which is refused if it is more than `most`."""
    if number > most:
        raise TooLargeError(f"{what} must be at most {most:,}, not {number:,}.")
    return number
