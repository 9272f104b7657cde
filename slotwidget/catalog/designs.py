"""Built-in machines of our own design: most like real casino games, and one for schools."""

from collections.abc import Mapping

from slotwidget.common.draws import shuffled
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel


def near_miss() -> Machine:
    """Three reels of 16 visible stops and 64 virtual ones, heaviest on the blanks beside the 7.

    >>> [sum(reel.weights) for reel in sw.near_miss().reels]
    [64, 64, 64]
    """
    symbols = ["7", "Cherry", "Bell", "Lemon", "Bar", "Cherry", "Plum", "Lemon"]
    strip = [name for symbol in symbols for name in (symbol, "Blank")]
    weights = [
        [5, 7, 3, 2, 5, 2, 4, 2, 4, 2, 3, 2, 7, 2, 7, 7],
        [4, 8, 3, 2, 5, 2, 5, 2, 4, 2, 2, 2, 6, 2, 7, 8],
        [1, 12, 2, 1, 4, 2, 5, 1, 3, 2, 2, 1, 7, 2, 7, 12],
    ]
    return Machine(
        [Reel(strip, each) for each in weights],
        """
        7      7      7       pays 1200
        Bar    Bar    Bar     pays 370
        Bell   Bell   Bell    pays 185
        Cherry Cherry Cherry  pays 120
        Plum   Plum   Plum    pays 75
        Lemon  Lemon  Lemon   pays 40
        any 2 Cherry          pays 7
        any 1 Cherry          pays 1
        """,
        name="Near-miss sevens",
        chips=100,
    )


def five_reel() -> Machine:
    """Five reels and ten lines at a stake of 10, so that many of its wins are really losses.

    >>> sw.five_reel()
    <Machine 'Five-reel fruits': 5 reels, 7 symbols, 10 lines, 18 rules>
    """
    copies = {"Wild": 1, "Star": 1, "Bell": 2, "Melon": 3, "Grape": 4, "Orange": 4, "Cherry": 5}
    pool = [symbol for symbol, number in copies.items() for _ in range(number)]
    prizes = {
        "Bell": (350, 90, 22),
        "Melon": (180, 45, 11),
        "Grape": (70, 18, 5),
        "Orange": (50, 13, 4),
        "Cherry": (35, 9, 3),
    }
    runs = _runs(prizes)
    lines = "11111 00000 22222 01210 21012 00122 22100 10001 12221 01110"
    return Machine(
        [shuffled(pool, 1, "five reel", reel) for reel in range(5)],
        ["run 5 Wild pays 2500", *runs, "scatter 4 Star pays 180", "scatter 3 Star pays 35"],
        name="Five-reel fruits",
        rows=3,
        lines=[map(int, line) for line in lines.split()],
        stake=10,
        chips=500,
        wild="Wild",
    )


def three_stars() -> Machine:
    """Three reels with free spins, small enough to work by hand. They bring half of its return.

    >>> print(sw.odds(sw.three_stars()).rtp)
    26/27
    """
    return Machine(
        [["Star", "Cherry", "Bell", "Star", "Cherry", "Lemon"]] * 3,
        """
        Bell   Bell   Bell    pays 30
        Lemon  Lemon  Lemon   pays 10
        Cherry Cherry Cherry  pays 4
        Cherry Cherry -       pays 2
        """,
        name="Three stars",
        free_spins={"scatter": "Star", "awards": {3: 9}, "multiplier": 2},
    )


def many_ways() -> Machine:
    """Five reels with 243 ways to win, an expanding wild and free spins.

    >>> sw.many_ways()
    <Machine '243 ways': 5 reels, 9 symbols, 243 ways to win, 21 rules, free spins>
    """
    copies = {"Diamond": 2, "Bell": 3, "Melon": 4, "Grape": 5, "Plum": 5, "Lemon": 6, "Cherry": 7}
    pool = [symbol for symbol, number in copies.items() for _ in range(number)]
    extras = (["Star", "Star"], ["Star", "Wild"])  # on reels 1, 3 and 5, and on 2 and 4
    prizes = {
        "Diamond": (400, 100, 30),
        "Bell": (150, 50, 15),
        "Melon": (75, 25, 10),
        "Grape": (25, 10, 4),
        "Plum": (20, 10, 4),
        "Lemon": (15, 5, 3),
        "Cherry": (10, 4, 2),
    }
    return Machine(
        [shuffled(pool + extras[reel % 2], 1, "many ways", reel) for reel in range(5)],
        _runs(prizes),
        name="243 ways",
        rows=3,
        stake=20,
        chips=1000,
        wild="Wild",
        ways=True,
        expanding_wild=True,
        free_spins={"scatter": "Star", "awards": {3: 8, 4: 12, 5: 20}, "multiplier": 2},
    )


def _runs(prizes: Mapping[str, tuple[int, int, int]]) -> list[str]:
    """The pay table rows for runs of five, four and three of each symbol."""
    return [
        f"run {length} {symbol} pays {prize}"
        for symbol, amounts in prizes.items()
        for length, prize in zip((5, 4, 3), amounts, strict=True)
    ]


def spinner() -> Machine:
    """One spinner of plain shapes, played for points, with no gambling imagery. It is fair.

    >>> print(sw.odds(sw.spinner()).rtp)
    1
    """
    shapes = "Star Circle Square Triangle Circle Hexagon Square Circle Triangle Circle"
    return Machine(
        [shapes.split()],
        """
        Star      pays 5
        Hexagon   pays 3
        Triangle  pays 1
        """,
        name="Shape spinner",
        unit="point",
        chips=20,
    )
