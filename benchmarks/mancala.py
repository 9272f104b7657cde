"""Each Mancala level against the one below, and the solver on the published boards."""

import random
import time
from collections import Counter
from functools import cache
from statistics import median

import slotwidget as sw
from slotwidget.mancala.board import OPENING, Board, Rules, flipped, is_finished, margin, sow
from slotwidget.mancala.opponents import LEVELS

OPENINGS = 50  # each is played from both sides


@cache
def openings() -> list[Board]:
    """Different boards, each reached by four random sowings."""
    rng, found = random.Random(1), {}
    while len(found) < OPENINGS:
        board = OPENING
        for _ in range(4):
            hole = rng.choice([hole for hole in range(6) if board[hole]])
            after, again, _ = sow(board, hole, Rules())
            board = tuple(after) if again else flipped(after)
        found[board] = None
    return list(found)


def winner(board: Board, mover: str, other: str, turns: dict[str, list[float]]) -> str:
    """Play a game out, adding the seconds of each whole turn to `turns`."""
    while not is_finished(board):
        start, again = time.process_time(), True
        while again and not is_finished(board):
            after, again, _ = sow(board, LEVELS[mover](board, Rules()), Rules())
            board = tuple(after)
        turns[mover].append(time.process_time() - start)
        board, mover, other = flipped(board), other, mover
    return mover if margin(board) > 0 else other if margin(board) < 0 else "draw"


def main() -> None:
    for holes, seeds in ((6, 1), (6, 2), (4, 3), (5, 3)):
        for empty_capture in (False, True):
            start = time.process_time()
            lead = sw.solve_mancala(([seeds] * holes + [0]) * 2, empty_capture=empty_capture)
            seconds = time.process_time() - start
            print(f"Solve {holes} × {seeds}, {empty_capture=}: {lead:+} in {seconds:.2f} s")
    for stronger, weaker in (("medium", "easy"), ("hard", "medium")):
        turns: dict[str, list[float]] = {stronger: [], weaker: []}
        sides = ((stronger, weaker), (weaker, stronger))
        tally = Counter(winner(board, *pair, turns) for board in openings() for pair in sides)
        print(
            f"{stronger} against {weaker}: {tally[stronger]} won, {tally['draw']} drawn, "
            f"{tally[weaker]} lost; a whole turn takes {median(turns[stronger]):.2f} s "
            f"(median), {max(turns[stronger]):.2f} s at most"
        )


if __name__ == "__main__":
    main()
