import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import slotwidget as sw
from slotwidget.files.game_file import moves_to_csv


def played(machine, pulls, seed=1, bet=1):
    game = sw.Game(machine, chips=10**6, seed=seed)
    game.play(pulls, bet)
    return game


def test_by_reel_it_adds_up_scipys_tests_and_leaves_out_follow_ups():
    game = played(sw.fruit(), 700)
    counts = [game.to_frame()[f"reel_{reel}"].value_counts() for reel in range(3)]
    game.nudge([0])
    fit, expected = sw.goodness_of_fit(game), sum(stats.chisquare(c).statistic for c in counts)
    assert (fit.pulls, fit.degrees, fit.statistic) == (700, 18, pytest.approx(expected))
    assert fit.p_value == pytest.approx(stats.chi2.sf(expected, 18))


def test_with_a_rare_prize_it_is_the_exact_binomial_test():
    machine = sw.Machine([{"A": 1, "B": 999}], "A pays 900")
    fit = sw.goodness_of_fit(pd.DataFrame({"prize": [900] + [0] * 99}), machine, by="prize")
    assert stats.chi2.sf(fit.statistic, 1) < 0.005  # what the curve would wrongly say
    assert (fit.method, fit.p_value) == ("simulation", pytest.approx(1 - 0.999**100, abs=0.01))


def test_by_prize_a_fair_machine_is_rejected_at_the_nominal_rate():
    machine, rng = sw.classic(), np.random.default_rng(1)
    prizes, chances = zip(*sw.odds(machine).distribution.items(), strict=True)
    samples = rng.choice(prizes, (300, 60), p=list(map(float, chances)))
    fits = [sw.goodness_of_fit(pd.DataFrame({"prize": s}), machine, by="prize") for s in samples]
    assert 0.02 < np.mean([fit.p_value < 0.05 for fit in fits]) < 0.08


def test_bets_are_divided_out_and_a_wrong_machine_is_caught():
    game = played(sw.sevens(), 400, bet=7)
    assert sw.goodness_of_fit(game, by="prize").p_value > 0.01
    assert sw.goodness_of_fit(game, sw.sevens(returns_stake=False), by="prize").p_value == 0
    with pytest.raises(sw.SlotError, match="No reel has the symbol"):
        sw.goodness_of_fit(game, sw.classic())
    with pytest.raises(sw.SlotError, match="no pulls"):
        sw.goodness_of_fit(played(sw.classic(), 0))


def test_a_folder_of_games_is_pooled_and_undo_is_marked(tmp_path):
    machine = sw.fruit([r"$\oops$", "<b>"])
    games = {r"$\b$": played(machine, 30), "c": played(machine, 21), "d": played(machine, 0, 2)}
    games["c"].undo()
    for name, game in games.items():
        sw.save_game(game, tmp_path / f"{name}.json")
    (tmp_path / "._c.json").write_bytes(b"\0")
    with pytest.warns(UserWarning, match="c: These games share the seed 1"):
        pool = sw.pool_games(tmp_path)
    frame = pool.to_frame()
    assert pool.games == games
    assert frame.groupby("student").used_undo.agg(["size", "all"]).to_numpy().tolist() == [
        [30, False],
        [20, True],
    ]
    assert list(pool.summary().undos) == [0, 1, 0]
    fit = sw.goodness_of_fit(frame, machine)
    assert fit.pulls == 30  # the two games share a seed
    assert [line.get_linestyle() for line in pool.plot().lines] == ["-", "--", "-"]
    for result in (pool, fit):
        result.plot().figure.canvas.draw()
        assert "$\\" not in result._repr_html_()


def test_a_course_download_is_read_and_every_problem_is_named(tmp_path):
    games = ["a/game.json", "b/files/game.json", "c/1.json", "c/2.JSON", "d.json"]
    bad = ["e/game.json", "f.json", "g/essay.docx"]
    ignored = ["~$d.json", "a/~$marks.xlsx", "__MACOSX/a/game.json", ".ipynb_checkpoints/d.json"]
    for seed, name in enumerate([*games, *bad, *ignored], start=1):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{")
        if name in games:
            sw.save_game(played(sw.classic(), 5, seed), tmp_path / name)
    (tmp_path / "h").mkdir()
    with pytest.warns(UserWarning, match="4 problems") as caught:
        pool = sw.pool_games(tmp_path)
    assert len(caught) == 1
    assert list(pool.games) == ["a", "b/files", "c/1", "c/2", "d"]
    assert all(f"{tmp_path / name}: " in str(caught[0].message) for name in [*bad, "h"])
    assert all(problem in str(caught[0].message) for problem in pool.problems)
    assert repr(pool) == "<Pool of 5 games, 0 with undo, 4 problems>"
    with pytest.raises(sw.SlotError, match=r"(?s)no saved games.*game.json: It is damaged"):
        sw.pool_games(tmp_path / "e")


def test_games_in_a_frame_or_a_series_keep_their_labels():
    games = {"x": played(sw.classic(), 5, 1), "y": played(sw.classic(), 5, 2)}
    series = pd.Series(games)
    frame = pd.DataFrame({"File": series.to_numpy(), "year": 1, "Name": series.index})
    for table in (series, series.to_frame(), frame, frame.set_index("Name")):
        assert sw.pool_games(table).games == games
    with pytest.raises(sw.SlotError, match="has 'a', 'b' and 'c'"):
        sw.pool_games(frame.set_axis(list("abc"), axis=1))
    with pytest.warns(UserWarning, match="(?s)x: This name has more.*z: No game"):
        pool = sw.pool_games(pd.Series([*games.values(), pd.NA], ["x", "x", "z"]))
    assert pool.games == {"x": games["x"]}


def test_identical_games_are_named_and_counted_on_the_plot():
    games = {name: played(sw.classic(), 9, 2 if name == "d" else 1) for name in "abcd"}
    with pytest.warns(UserWarning, match="a, b, c: These games are identical"):
        pool = sw.pool_games(games)
    assert [text.get_text() for text in pool.plot().texts] == ["3 games on one line"]
    assert sw.goodness_of_fit(pool).pulls == 18


def test_other_mysteries_and_machines_that_share_a_seed_all_count_with_a_warning():
    codes = sw.answer_key(sw.classic(), ["Student 1", "Student 2"], "a secret").code
    weighted = sw.classic().replace(reels=[dict.fromkeys(sw.classic().symbols, 2)] * 3)
    machines = [*(sw.mystery(sw.classic(), code) for code in codes), sw.classic(), weighted]
    with pytest.warns(UserWarning, match="share the seed 8"):
        pool = sw.pool_games({n: played(m, 50, 8) for n, m in enumerate(machines)})
    with pytest.warns(UserWarning, match="not independent"):
        assert sw.goodness_of_fit(pool.to_frame(), sw.classic()).pulls == 200
    with pytest.raises(sw.SlotError, match="different machines"):
        sw.goodness_of_fit(pool)


@pytest.mark.parametrize("large", [2**63 + 1, 2**64 + 1])
def test_large_seeds_and_balances_stay_exact(large):
    numbers = [5, large, large + 1]
    games = {str(n): sw.Game(sw.classic(), seed=n, chips=n) for n in numbers}
    balances = [game.pull().chips for game in games.values()]
    pool = sw.pool_games(games)
    for frame in (pool.to_frame(), pool.summary()):
        assert (frame.seed.tolist(), frame.chips.tolist()) == (numbers, balances)
    assert sw.goodness_of_fit(pool).pulls == 3


def test_a_top_up_is_no_part_of_the_line():
    game = played(sw.classic(), 3)
    before = game.chips
    game.add_chips(5000)
    game.play(3)
    ax = sw.pool_games({"a": game}).plot()
    steps = np.diff(ax.lines[0].get_ydata())
    assert list(steps[~np.isnan(steps)]) == [m.prize - m.cost for m in game.moves if m.cost]
    assert ax.collections[0].get_segments()[0].tolist() == [[3, before], [3, before + 5000]]


@pytest.mark.parametrize("machine", [sw.classic(), sw.fruit()])
def test_pulls_are_found_by_their_headings(machine):
    game = played(machine, 200)
    frame, log = game.to_frame(), pd.read_csv(io.StringIO(moves_to_csv(game)))
    for table in (log, frame.iloc[:, ::-1].rename(columns=str.title)):
        assert (
            sw.goodness_of_fit(table, machine)
            .to_frame()
            .equals(sw.goodness_of_fit(game).to_frame())
        )
    by_prize = sw.goodness_of_fit(frame.prize.astype(float), machine, by="prize")
    assert by_prize.statistic == sw.goodness_of_fit(game, by="prize").statistic


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.Series([0, 0, 2]).value_counts().to_frame(), "row for each pull.*has 'count'"),
        (pd.DataFrame({"prize": [0, None]}), "A prize seen must be a whole number"),
        (pd.DataFrame({"prize": [0, "x"]}), "A prize seen must be a whole number"),
        (pd.DataFrame({"prize": [0], "bet": [0]}), "A bet seen must be at least 1"),
    ],
)
def test_a_table_that_is_not_of_pulls_is_refused(table, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.goodness_of_fit(table, sw.classic(), by="prize")


@pytest.mark.parametrize("junk", [None, "x", {}, [1], {"a": 1}])
def test_results_cannot_be_made_from_junk(junk):
    for make in (sw.Pool, sw.Fit, lambda parts: sw.Fit("a", 1, parts)):
        with pytest.raises(sw.SlotError, match="pool_games|goodness_of_fit"):
            make(junk)
