import pandas as pd
import pytest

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
