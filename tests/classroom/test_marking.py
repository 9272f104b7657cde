import pandas as pd
import pytest
from scipy import stats

import slotwidget as sw

CLASS = [f"Student {number}" for number in range(1, 7)]
KEY = sw.answer_key(sw.classic(), CLASS, "a secret")
FORM = pd.DataFrame({"Time": 1, "Verdict": KEY.answer, "Code": KEY.code, "Full name": CLASS})


def key_for(students, secret="a secret"):
    return sw.answer_key(sw.classic(), students, secret)


@pytest.mark.parametrize(
    "roster",
    [
        pd.DataFrame({"name": [*CLASS, None]}),
        pd.DataFrame(CLASS),
        FORM,
        FORM.set_index("Full name"),
        FORM.set_index("Code")["Full name"],
        pd.Series(CLASS),
        pd.Index(CLASS),
    ],
)
def test_a_roster_is_read_by_its_labels(roster):
    assert key_for(roster).equals(KEY)


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (pd.DataFrame({"first": ["a"], "last": ["b"]}), "has 'first' and 'last'"),
        (pd.DataFrame({"student": [1], "name": ["b"]}), "columns 'student' and 'name'"),
        (pd.Series({"a": 71, "b": 65}), r"labels, \['a', 'b'\], or its values"),
    ],
)
def test_an_ambiguous_roster_is_refused(roster, cause):
    with pytest.raises(sw.SlotError, match=cause):
        key_for(roster)


def test_a_student_taken_for_a_heading_is_named():
    with pytest.warns(UserWarning, match="'Student 1' was taken for a heading"):
        assert list(key_for(pd.DataFrame({CLASS[0]: CLASS[1:]})).student) == CLASS[1:]


@pytest.mark.parametrize(
    "answers",
    [
        FORM,
        FORM.drop(columns="Code"),
        FORM.drop(columns="Full name"),
        FORM.set_index("Code"),
        FORM.set_index("Full name")["Verdict"],
        pd.DataFrame({"Is it rigged?": KEY.answer, "name": CLASS}),
        pd.DataFrame({"answer": list(KEY.answer)}, CLASS),
    ],
)
def test_answers_are_read_by_their_labels(answers):
    for key in (KEY, KEY.set_index("student")):
        assert sw.mark(key, answers[::-1]).correct.tolist() == [True] * 6


def test_ambiguous_answers_are_refused():
    with pytest.raises(sw.SlotError, match="has 'name', 'Q1' and 'Q2'"):
        sw.mark(KEY, pd.DataFrame({"name": CLASS, "Q1": "fair", "Q2": "rigged"}))


def test_names_and_codes_are_marked_and_blanks_stay_blank():
    answers = {" student 1": "RIGGED", KEY.code[1].lower(): "rigged"}
    marked = sw.mark(
        KEY, answers | dict(zip(CLASS[2:], [None, pd.NA, float("nan"), " "], strict=True))
    )
    assert (list(marked.correct[:2]), marked.correct.isna().sum()) == ([True, False], 4)
    assert marked.attrs["problems"] == []


@pytest.mark.parametrize(
    ("verdict", "answers"),
    [
        ("fair", ["not rigged", "Not-rigged.", "unrigged", "It isn’t rigged", "unbiased"]),
        ("rigged", ["not fair", "UNFAIR!", "It's rigged", "I think it is probably biased"]),
    ],
)
def test_a_verdict_can_be_put_in_other_words(verdict, answers):
    assert {sw.mark(KEY, {"Student 1": answer}).given[0] for answer in answers} == {verdict}


@pytest.mark.parametrize("answer", ["not riged", "fair or rigged", "never rigged", False, [1, 2]])
def test_an_unclear_verdict_is_not_guessed_at(answer):
    with pytest.warns(UserWarning, match="Student 1: Unknown answer") as caught:
        assert sw.mark(KEY, {"Student 1": answer}).given.isna().all()
    assert "Did you mean" not in str(caught[0].message)


def test_every_problem_is_named_once_and_the_rest_are_marked():
    answers = {"Studnet 6": "fair", "Student 1": "maybe", "Student 2": "fair", None: "fair"}
    answers |= {KEY.code[1]: "rigged", "Student 3": "fair", KEY.code[2]: "not rigged"}
    with pytest.warns(UserWarning, match="4 problems") as caught:
        marked = sw.mark(KEY, answers)
    assert len(caught) == 1
    assert marked.set_index("student").correct.dropna().to_dict() == {"Student 3": True}
    causes = ["Did you mean 'Student 6'", "Student 1: Unknown", "no name", "Student 2: There"]
    for cause, problem in zip(causes, marked.attrs["problems"], strict=True):
        assert cause in problem in str(caught[0].message)


def test_a_key_made_again_with_other_capitals_is_noticed():
    with pytest.warns(UserWarning, match="Capitals.*check that Student 1 was given"):
        other = key_for(CLASS, "A secret")
    for answers in (FORM, dict(zip(KEY.code, KEY.answer, strict=True))):
        with pytest.warns(UserWarning, match="(?s)6 problems.*capitals included"):
            assert sw.mark(other, answers).correct.isna().all()


def played(row, pulls=60, seed=None):
    game = sw.Game(sw.mystery(sw.classic(), KEY.code[row]), chips=pulls, seed=seed or row + 1)
    game.play(pulls)
    return game


def pearson(game):
    """The p-value by the book, from a plain count of each reel's symbols."""
    reels = zip(*(move.window[0] for move in game.moves), strict=True)
    counts = [[reel.count(symbol) for symbol in sw.classic().symbols] for reel in reels]
    return stats.chi2.sf(stats.chisquare(counts, axis=1).statistic.sum(), 15)


def test_a_sound_test_is_marked_sound_when_chance_goes_against_it():
    assert list(KEY.answer[:2]) == ["rigged", "fair"]
    missed = played(0)
    accused = next(g for seed in range(1, 200) if pearson(g := played(1, seed=seed)) < 0.04)
    evidence = {"Student 1": missed, "Student 2": accused}
    honest = sw.mark(KEY, {"Student 1": "fair", "Student 2": "rigged"}, evidence=evidence)
    lucky = sw.mark(KEY, {"Student 1": "rigged", "Student 2": "fair"}, evidence=evidence)
    assert (list(honest.correct[:2]), list(honest.sound[:2])) == ([False] * 2, [True] * 2)
    assert (list(lucky.correct[:2]), list(lucky.sound[:2])) == ([True] * 2, [False] * 2)
    assert list(honest.p_value[:2]) == pytest.approx([pearson(missed), pearson(accused)])
    assert (list(honest.tested[:2]), honest.sound.isna().sum()) == ([60, 60], 4)


def test_saved_games_go_by_their_codes_whatever_the_files_are_called(tmp_path):
    games = [played(row, 100 + row) for row in range(6)]
    for row, game in enumerate(games):
        sw.save_game(game, tmp_path / f"upload_{9 - row}.json")
    for evidence in (tmp_path, [*tmp_path.iterdir()], sw.pool_games(tmp_path)):
        marked = sw.mark(KEY.set_index("student"), FORM, evidence=evidence)
        assert list(marked.tested) == [100, 101, 102, 103, 104, 105]
        assert list(marked.p_value) == pytest.approx([*map(pearson, games)])


def test_a_test_of_counts_is_marked_by_name():
    fits = {"student 1": sw.goodness_of_fit([20, 16, 16, 16, 16, 16], sw.classic(), by="reel 3")}
    marked = sw.mark(KEY, {"Student 1": "fair"}, evidence=fits)
    assert (marked.tested[0], marked.sound[0]) == (100, True)
    assert marked.p_value[0] == pytest.approx(stats.chisquare([20, 16, 16, 16, 16, 16]).pvalue)


@pytest.mark.parametrize("verdict", ["fair", "rigged"])
def test_a_p_value_that_is_shown_as_the_level_allows_either_verdict(verdict):
    fit = sw.goodness_of_fit([5098, 4902], sw.coins(1))
    assert (repr(fit).endswith("p = 0.05>"), fit.p_value < 0.05) == (True, True)
    assert sw.mark(KEY, {"Student 1": verdict}, evidence={"Student 1": fit}).sound[0]


def test_the_p_value_that_a_student_reports_is_checked():
    games = {name: played(row) for row, name in enumerate(CLASS)}
    p = [*map(pearson, games.values())]
    typed = [f"p = {p[0]:.2g}", round(p[1], 2), f"{p[2]:.1%}", p[3] + 0.02, "small", None]
    with pytest.warns(UserWarning, match="Student 5: Unknown p-value 'small'"):
        marked = sw.mark(KEY, FORM.assign(**{"P-value": typed}), evidence=games)
    assert marked.p_correct.tolist() == [True, True, True, False, pd.NA, pd.NA]
    assert "p_correct" not in sw.mark(KEY, FORM, evidence=games)


def test_without_evidence_the_columns_are_the_same_as_ever():
    marked = sw.mark(KEY, FORM.assign(p="?", p_value="?"))
    assert list(marked) == [*KEY, "given", "correct"]


def test_evidence_that_cannot_be_used_is_named_and_the_rest_is_marked(tmp_path):
    (tmp_path / "torn.json").write_text("{")
    evidence = {
        "first": played(0),
        "a copy": played(0),
        "one try": played(1),
        "another": played(1, seed=99),
        "idle": sw.Game(sw.mystery(sw.classic(), KEY.code[2])),
        "plain": sw.Game(sw.classic()),
        "stranger": sw.Game(sw.mystery(sw.classic(), key_for(["Other"]).code[0])),
        "counts": {"BELL": 3},
        "torn": tmp_path / "torn.json",
        "blank": None,
    }
    evidence["stranger"].pull()
    with pytest.warns(UserWarning, match="8 problems") as caught:
        marked = sw.mark(KEY, {"Student 1": "fair", "Student 2": "fair"}, evidence=evidence)
    assert (len(caught), marked.sound.dropna().to_dict()) == (1, {0: True})
    causes = ["idle: There are no pulls", "plain: This game was not", "counts: For a table"]
    causes += ["damaged", "blank: ", "is not in the key", "one try and another", "no usable game"]
    for cause, problem in zip(causes, marked.attrs["problems"], strict=True):
        assert cause in problem


def test_the_key_takes_a_built_in_machines_name():
    assert sw.answer_key("classic", CLASS, "a secret").equals(KEY)
    with pytest.raises(sw.SlotError, match="Did you mean 'classic'"):
        sw.answer_key("clasic", CLASS, "a secret")


@pytest.mark.parametrize("invisible", ["\u200b", "\ufeff", "\u00ad", "\u202a"])
def test_an_invisible_character_in_the_key_or_the_answers_does_not_hide_a_student(invisible):
    plain, pasted = "Ann Lee", f"{invisible}Ann Lee"
    for in_key, in_answers in [(plain, pasted), (pasted, plain)]:
        assert list(sw.mark(key_for([in_key]), {in_answers: "fair"}).given) == ["fair"]


def test_names_that_differ_invisibly_keep_their_own_codes_and_answers():
    key = key_for(["Ann Lee", "Ann\u200b Lee"])
    assert list(key.code) == ["HHJ6N-VKYRH", "X6JJD-ZFCRV"]
    marked = sw.mark(key, {"ann\u200b lee": "fair", "ann lee": "rigged"})
    assert list(marked.given) == ["rigged", "fair"]
    with pytest.warns(UserWarning, match="could be any of 2 names"):
        assert sw.mark(key, {"Ann Lee\u200b": "fair"}).given.isna().all()
