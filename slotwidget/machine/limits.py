"""The limits on a machine's size. docs/limits.md states the same numbers."""

REELS = 6
ROWS = 9
LINES = 500
STOPS = 10_000
SYMBOLS = 100
RULES = 500
TITLE_LENGTH = 100
PAYTABLE_LENGTH = 100_000
PRIZE = 10**12
STAKE = 10**9
MULTIPLIER = 1_000
SPINS_AWARDED = 1_000
MEAN_FREE_SPINS = 20_000  # from one award, with all that they award in turn
TOTAL_WEIGHT = 10**40
PULLS_AT_ONCE = 1_000_000

LIST_TEXT_LENGTH = 10_000
LIST_NUMBERS = 10_000
LIST_DEPTH = 20
