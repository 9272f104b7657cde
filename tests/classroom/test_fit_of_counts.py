from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import slotwidget as sw

HEADS = pd.Series([0] * 20 + [1] * 57 + [2] * 23, name="heads")


def played(machine, pulls=300):
    game = sw.Game(machine, seed=1, chips=10**5)
    game.play(pulls)
    return game


def observed(fit):
    return {name: count for (_, name), count in fit.to_frame()["observed"].items() if count}


@pytest.mark.parametrize(
    "counts",
    [
        {2: 23, 0: 20, 1: 57},
        {"0": 20, " 1": "57", 2.0: 23.0, 3: 0},
        [20, 57, 23],
        np.array([20, 57, 23]),
        pd.Series([20, 57, 23]),
        HEADS.value_counts(),
        Counter(HEADS),
    ],
)
def test_a_table_of_counts_against_two_coins(counts):
    for fit in (
        sw.goodness_of_fit(counts, sw.coins(2), by="count(H)"),
        sw.goodness_of_fit(counts, sw.coins(2), by="X", X="2 - count(T)"),
        sw.goodness_of_fit(counts, sw.ask(sw.coins(2), "count(H)")),
    ):
        assert (fit.pulls, fit.degrees) == (100, 2)
        assert (fit.statistic, fit.p_value) == pytest.approx((2.14, np.exp(-1.07)))


@pytest.mark.parametrize(
    ("counts", "source", "by", "expected"),
    [
        ({"h": 60, "T": 40}, sw.coins(1), "reel", [50, 50]),
        (dict(enumerate([8, 9, 19, 5, 8, 11], start=1)), sw.dice(1), "reel", [10] * 6),
        ({False: 170, True: 46}, sw.classic(), "win", [173, 43]),
        ({"no": 170, "Yes": 46}, sw.classic(), "win", [173, 43]),
        ({0: 20, 0.5: 57, "1": 23}, sw.coins(2), "count(H) / 2", [25, 50, 25]),
        ({"Red": 35, "Blue": 75}, sw.urn({"Red": 3, "Blue": 8}), "reel", [30, 80]),
        ({("H", 1): 45, ("t", 0): 55}, sw.coins(1), "reel 1, count(H)", [50, 50]),
    ],
)
def test_labels_as_people_write_them(counts, source, by, expected):
    fit = sw.goodness_of_fit(counts, source, by=by)
    assert fit.p_value == pytest.approx(stats.chisquare([*counts.values()], expected).pvalue)


def test_counts_of_prizes_give_what_the_pulls_give():
    game = played(sw.classic())
    prizes, fit = game.to_frame()["prize"], sw.goodness_of_fit(game, by="prize")
    for table in (prizes, prizes.value_counts(), prizes.groupby(prizes).count(), Counter(prizes)):
        assert sw.goodness_of_fit(table, sw.classic(), by="Prize").to_frame().equals(fit.to_frame())


def test_a_number_that_cannot_happen_rejects_the_machine():
    assert sw.goodness_of_fit({1: 50, 3: 1}, sw.coins(2), by="count(H)").p_value == 0


def test_no_wait_is_too_long_to_happen():
    def fit(wait):
        return sw.goodness_of_fit({1: 20, 2: 10, wait: 1}, sw.coins(1), by="wait(reel 1 is H)")

    assert fit(600).p_value == fit(30).p_value > 0
    assert fit(0).p_value == 0


def test_a_variable_of_a_game_or_of_a_typed_frame():
    game = played(sw.dice(2))
    sums = Counter(sum(map(int, move.window[0])) for move in game.moves)
    frame = pd.DataFrame([map(int, m.window[0]) for m in game.moves], columns=["Reel 1", "Reel 2"])
    for pulls in (game, game.to_frame(), frame, sums):
        fit = sw.goodness_of_fit(pulls, sw.dice(2), by="sum(reels)")
        assert observed(fit) == {str(total): count for total, count in sums.items()}


def test_conditions_runs_and_waits():
    game = played(sw.coins(1))
    tosses = "".join(move.window[0][0] for move in game.moves)
    runs = sw.goodness_of_fit(game, by="total(count(H), 3)")
    assert observed(runs) == Counter(str(tosses[at : at + 3].count("H")) for at in range(0, 300, 3))
    assert "100 runs" in repr(runs)
    waits = sw.goodness_of_fit(game, by="wait(reel 1 is H)")
    assert (waits.pulls, observed(waits)["1"]) == (
        tosses.count("H"),
        tosses.split("H")[:-1].count(""),
    )
    assert waits.p_value > 0.01
    assert observed(sw.goodness_of_fit(game, by="reel 1 | reel 1 is T")) == {"T": tosses.count("T")}


def test_the_whole_window_is_never_guessed_from_its_middle_row():
    machine = sw.five_reel()
    game = played(machine)
    wins = sum(move.prize > 0 for move in game.moves)
    assert observed(sw.goodness_of_fit(game, by="win")) == {"no": 300 - wins, "yes": wins}
    middle = game.to_frame().drop(columns="stops")
    by = "count(Cherry)"
    assert observed(sw.goodness_of_fit(middle, machine, by=by)) == observed(
        sw.goodness_of_fit(game, by=by)
    )
    for by in ("win", "in_view(Cherry)", "reel 1 row 1", "total(win, 2)"):
        with pytest.raises(sw.SlotError, match="whole window"):
            sw.goodness_of_fit(middle, machine, by=by)


@pytest.mark.parametrize(
    ("counts", "against", "options", "cause"),
    [
        ([20, 57, 23], sw.coins(2), {}, r"by='coin 1' or by='count\(H\)'"),
        ([20, 57, 23], None, {}, "what to test these counts against"),
        ([20, 57], sw.coins(2), {"by": "count(H)"}, "3 values: 0, 1 and 2"),
        ({"Heads": 1}, sw.coins(1), {}, "not a value of coin 1"),
        ({0: 5}, sw.spinner(), {}, "say so with by="),
        ([0.5, 0.5], sw.coins(1), {}, "count of H must be a whole number"),
        ([-1, 5], sw.coins(1), {}, "at least 0"),
        ([0, 0], sw.coins(1), {}, "no tosses"),
        ([1, 2], sw.coins(1), {"by": "E(count(H))"}, "needs a variable"),
        ([1, 2], sw.coins(1), {"bye": "count(H)"}, "called bye"),
        ([1, 2], sw.ask("coins", "E(count(H))"), {}, "needs a distribution"),
        ([1, 2], sw.ask("coins", "reel 1"), {"by": "reel 2"}, "Leave out by"),
        ([1, 2], sw.one_of({"a": "coins", "b": "dice"}), {}, "against each"),
        (played(sw.coins(1), 3), sw.ask("coins", "reel 1"), {}, "give the machine"),
    ],
)
def test_refusals(counts, against, options, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.goodness_of_fit(counts, against, **options)
