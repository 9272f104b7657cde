"""CPU time and memory of a long game, against the draws that it must make."""

import math
from hashlib import shake_256
from pathlib import Path
from tempfile import TemporaryDirectory

import slotwidget as sw
from benchmarks.analysis import alone, compare, timed, unseen

PULLS = 100_000


def played(machine: sw.Machine) -> sw.Game:
    game = sw.Game(unseen(machine), seed=1, chips=10**7)
    game.play(PULLS)
    return game


def bare_draws(reels: int) -> int:
    for pull in range(1, PULLS + 1):
        for reel in range(reels):
            shake_256(b"1/pull/%d/%d/0" % (pull, reel)).digest(8)
    return pull


def main() -> None:
    for machine in (sw.classic(), sw.five_reel()):
        compare(
            f"{machine.name}: Game.play, {PULLS:,} pulls, against their SHAKE-256 draws",
            lambda m=machine: played(m).pulls,
            lambda m=machine: bare_draws(len(m.reels)),
            repeats=5,
        )
    alone(f"A game of {PULLS:,} pulls", lambda: played(sw.fruit()), repeats=1)
    with TemporaryDirectory() as folder:
        sw.save_game(played(sw.classic()), path := Path(folder, "game.json"))
        compare(
            "load_game, against playing it",
            lambda: sw.load_game(path).chips,
            lambda: played(sw.classic()).chips,
            repeats=5,
        )
    for label, machine, chips in (
        ("endless chips", sw.classic(), math.inf),
        ("a table limit of 64", sw.classic().replace(max_bet=64), 10_000),
    ):
        ((milliseconds, run),) = timed(
            lambda m=machine, c=chips: sw.simulate(
                m, pulls=PULLS, chips=c, bet="martingale", seed=1
            )
        )
        print(f"One martingale player, {label}: {1000 * milliseconds / run.duration:.2f} µs a pull")


if __name__ == "__main__":
    main()
