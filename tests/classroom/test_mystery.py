import json
from fractions import Fraction
from pathlib import Path

import pytest

import slotwidget as sw
from slotwidget.catalog.mysteries import true_reels
from slotwidget.machine.reel import weights_by_symbol

CLASS = [f"Student {number}" for number in range(1, 301)]
KEY = sw.answer_key(sw.classic(), CLASS[:12], "a secret")
RIGGED = sw.mystery(sw.classic(), KEY[KEY.answer == "rigged"].code.iloc[0])


def test_codes_and_their_meaning_never_change():
    assert list(KEY.answer[:6]) == ["rigged", "fair", "fair", "rigged", "fair", "rigged"]
    assert list(KEY[KEY.answer == "rigged"].iloc[0]) == [
        "Student 1",
        "NJMSV-BHXJN",
        "rigged",
        2,
        "ORANGE",
        600,
    ]
    assert RIGGED.sample(500).prize.sum() == 900


def test_case_spaces_and_the_rest_of_the_class_make_no_difference():
    (code,) = sw.answer_key(sw.classic(), ["  STUDENT   7 "], "a secret").code
    assert code == KEY.code[6] != sw.answer_key(sw.classic(), ["Student 7"], "other").code[0]
    typed = f" {code.lower().replace('-', ' ')}\n"
    assert sw.mystery(sw.classic(), typed) == sw.mystery(sw.classic(), code)


def test_every_single_slip_and_the_wrong_machine_are_refused():
    code = RIGGED.code
    slips = {code[:at] + c + code[at + 1 :] for at in range(11) for c in ("", *"0129ABOZ")}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(10)}
    for slip in {*slips, "", None, code + "A"}:
        if str(slip).replace("-", "") != code.replace("-", ""):
            with pytest.raises(sw.SlotError, match="is not a code"):
                sw.mystery(sw.classic(), slip)
    with pytest.raises(sw.SlotError, match="right machine"):
        sw.mystery(sw.sevens(), code)


def test_a_rigged_machine_halves_just_the_symbol_in_the_key():
    machine = sw.near_miss()
    for row in sw.answer_key(machine, CLASS[:20], "k").itertuples():
        reels = true_reels(sw.mystery(machine, row.code))
        changed = [n for n, reel in enumerate(reels) if reel != machine.reels[n]]
        assert changed == ([row.reel] if row.answer == "rigged" else [])
        for n in changed:
            true, shown = (
                Fraction(weights_by_symbol(r)[row.symbol], sum(r.weights))
                for r in (reels[n], machine.reels[n])
            )
            assert true == shown / 2


@pytest.mark.parametrize(("machine", "size"), [(sw.classic(), 300), (sw.spinner(), 200)])
def test_the_stated_pulls_give_90_percent_power_and_the_nominal_false_alarms(machine, size):
    key = sw.answer_key(machine, CLASS[:size], "power")
    key["rejected"] = [
        sw.goodness_of_fit(sw.mystery(machine, row.code).sample(row.pulls), machine).p_value < 0.05
        for row in key.itertuples()
    ]
    rates = key.groupby("answer").rejected.mean()
    assert rates["rigged"] >= 0.9
    assert 0.01 <= rates["fair"] <= 0.1
    assert 0.4 < (key.answer == "rigged").mean() < 0.6


def test_a_sample_is_repeatable_and_is_what_a_game_would_pull():
    assert RIGGED.sample(20).equals(RIGGED.sample(50).head(20))
    game = sw.Game(RIGGED, seed=4, chips=500)
    game.play(200)
    sample = RIGGED.sample(200, seed=4)
    assert (game.to_frame()[sample.columns].to_numpy() == sample.to_numpy()).all()


def test_the_true_weights_reach_no_trait_repr_or_saved_game(view):
    fair = sw.mystery(sw.classic(), KEY[KEY.answer == "fair"].code.iloc[0])

    def all_that_shows(puzzle):
        w = sw.SlotWidget(puzzle, seed=1, coach=True, display="reels")
        browser = view(w)
        answers = [browser.send("odds"), browser.send("bands"), browser.send("preview", fields={})]
        assert all("as advertised" in str(each).lower() for each in (*answers, browser.snapshot))
        saved = json.loads(browser.send("download", kind="game")["result"]["text"])
        del saved["end"], browser.snapshot["columns"], browser.state["layout"]  # the spin itself
        shown = [browser.state, answers, saved, w.machine, vars(puzzle), w, puzzle._repr_html_()]
        assert w.game.machine == sw.classic()
        return str([*shown, puzzle.pulls_needed, sw.odds(puzzle)]).replace(puzzle.code, "")

    assert all_that_shows(RIGGED) == all_that_shows(fair)


def test_a_mystery_has_no_undo_cannot_be_changed_and_survives_saving(tmp_path):
    w = sw.SlotWidget(RIGGED, chips=500)
    w.game.play(100)
    with pytest.raises(sw.SlotError, match="switched off"):
        w.game.undo()
    with pytest.raises(sw.SlotError, match="cannot be changed"):
        w.weights = "BAR=2"
    sw.save_game(w.game, tmp_path / "g.json")
    other = sw.SlotWidget()
    other.game = sw.load_game(tmp_path / "g.json")
    assert (other.machine, other.game.play(200)) == (RIGGED, w.game.play(200))


def test_the_class_and_the_function_make_the_same_mystery():
    assert sw.Mystery(sw.classic(), "njmsv bhxjn") == RIGGED


def test_in_the_lesson_no_two_fair_students_see_the_same_pulls():
    lesson = Path(__file__).parents[2] / "notebooks" / "11-is-it-rigged.ipynb"
    cells = ("".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"])
    play = next(cell for cell in cells if "InspectorWidget" in cell).splitlines()[-1]
    codes, games, samples = KEY[KEY.answer == "fair"].code, set(), set()
    for code in codes:
        inspector = eval(play)
        inspector.code = code
        games.add(tuple(inspector.game.pull().stops for _ in range(10)))
        samples.add(sw.mystery(sw.classic(), code).sample(10).to_csv())
    assert len(games) == len(samples) == len(codes) > 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sw.Mystery(sw.classic(), "x"), "is not a code"),
        (lambda: sw.Mystery(sw.classic, RIGGED.code), "Machine"),
        (lambda: sw.answer_key(sw.classic(), ["a", "A "], "k"), "named twice"),
        (lambda: sw.answer_key(sw.classic(), "abc", "k"), "must be a list"),
        (lambda: sw.answer_key(sw.classic(), ["a"], " "), "secret word"),
        (lambda: sw.answer_key(sw.Machine([["A"]], "A pays 1"), ["a"], "k"), "cannot be rigged"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(sw.SlotError, match=cause):
        call()
