import json

import pytest

import slotwidget as sw

QUESTION = "P(win | reel 1 is Bell)"


@pytest.mark.parametrize("make", [sw.predict, sw.exercise])
def test_the_answer_is_nowhere_until_the_student_has_tried(view, make):
    browser = view(w := make(sw.classic(), QUESTION))
    browser.send("check", typed="no idea")
    assert "own first" in browser.send("solution", width=500)["error"]
    assert w.correct is None
    state = {key: value for key, value in browser.state.items() if key != "_esm"}
    shown = json.dumps([state, w._repr_mimebundle_()[0]["text/html"], repr(w)])
    assert not any(each in shown for each in ("1/18", "0.055", "2/36"))
    assert "given that reel 1 is BELL?" in w._repr_mimebundle_()[0]["text/html"]

    browser.send("check", typed="2/43")
    assert (w.typed, w.correct) == ("2/43", False)
    assert "1/18" in browser.send("solution", width=500)["result"]["headline"]
    assert "1/18" not in w._repr_mimebundle_()[0]["text/html"]


def test_an_exercise_can_be_tried_again_and_a_prediction_cannot(view):
    task, guess = sw.exercise(sw.classic(), QUESTION), sw.predict(sw.classic(), QUESTION)
    heard = []
    task.observe(lambda change: heard.append(change.new), "correct")
    for w in (task, guess):
        browser = view(w)
        browser.send("check", typed="1/2")
        reply = browser.send("check", typed="1/18")
    assert (heard, guess.typed) == ([False, True], "1/2")
    assert "cannot be changed" in reply["error"]
    with pytest.raises(sw.SlotError, match="Set typed"):
        guess.correct = True


def test_a_teachers_text_stays_text():
    assert (
        "&lt;b&gt;" in sw.exercise("dice", "E(reel 1)", "<b>?")._repr_mimebundle_()[0]["text/html"]
    )
    with pytest.raises(sw.SlotError, match="of text, not 3"):
        sw.exercise("dice", "E(reel 1)", 3)


def test_the_givens_are_enough_to_work_by_hand(view):
    coin = sw.one_of({"fair": sw.coins(1), "bent": sw.coins(1, heads=0.75)}, weights=[9, 1])
    picks, _, bent = view(sw.exercise(coin, "P(reel 1 is H)")).snapshot["givens"]
    assert picks["rows"][1:] == [["fair", "9 in 10"], ["bent", "1 in 10"]]
    assert bent["rows"][1:] == [["H", "3"], ["T", "1"], ["Total", "4"]]
    _, strips, prizes = view(sw.exercise("fruit", "P(win)")).snapshot["givens"]
    assert [row[1] for row in strips["rows"][1:]] == list(sw.fruit().reels[0].strip)
    assert "111, 222, 333" in prizes["note"]


@pytest.mark.parametrize(("typed", "advice"), [("", "Type a number"), ("20", "between 0 and 1")])
def test_what_cannot_be_the_answer_is_told_so_and_spends_no_guess(view, typed, advice):
    browser = view(guess := sw.predict(sw.classic(), QUESTION))
    browser.send("check", typed=typed)
    assert advice in browser.snapshot["marked"]["message"]
    assert (browser.snapshot["hasTried"], guess.correct) == (False, None)
    browser.send("check", typed="20%")
    assert (guess.typed, guess.correct) == ("20%", False)


def test_a_reading_is_no_try_and_is_the_same_whatever_the_answer(view):
    right, wrong = (view(sw.exercise(sw.classic(), ask)) for ask in (QUESTION, "P(win)"))
    reading = right.send("reading", typed="2/36")["result"]
    assert reading["isReadable"]
    assert "1/18" in reading["text"]
    assert reading == wrong.send("reading", typed="2/36")["result"]
    assert not right.send("reading", typed="1/")["result"]["isReadable"]
    assert "own first" in right.send("solution", width=500)["error"]


def test_each_exercise_keeps_its_own_draft(view):
    widgets = [
        sw.exercise(sw.classic(), QUESTION, "What?"),
        sw.predict(sw.classic(), QUESTION, "What?"),
        sw.exercise(sw.classic(), "P(win)", "What?"),
        sw.exercise(sw.classic(jackpot=36), QUESTION, "What?"),
        sw.exercise(sw.classic(), QUESTION, "What?"),
    ]
    *different, again = [view(widget).snapshot["key"] for widget in widgets]
    assert (len(set(different)), again) == (4, different[0])


def test_a_kept_answer_comes_back_but_never_over_a_newer_one(view):
    browser = view(guess := sw.predict(sw.classic(), QUESTION))
    browser.send("restore", typed="1/2")
    assert "error" not in browser.send("restore", typed="1/18")
    assert (guess.typed, guess.correct) == ("1/2", False)

    browser.send("clear")
    assert (guess.typed, guess.correct) == ("", None)
    assert "own first" in browser.send("solution", width=500)["error"]
    browser.send("check", typed="1/18")
    assert guess.correct is True


@pytest.mark.parametrize(
    ("source", "question", "key"),
    [
        ("classic", "P(win)", "67c6525a7ad71137"),
        ("roll 2 dice", "P(sum(dice) = 7)", "df69242956bd767c"),
    ],
)
def test_the_key_under_which_browsers_keep_an_answer_never_changes(view, source, question, key):
    assert view(sw.exercise(source, question)).snapshot["key"] == key
