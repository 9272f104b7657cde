import json
from dataclasses import replace

import pytest

import slotwidget as sw
from tests.brute import SAMPLES

WORKSHEET = """format = 1
title = "Week 2"
machine = "classic"
vary = ["weights"]
feedback = {}

[[question]]
ask = "P(win | reel 1 is Bell)"
text = "A bell shows. What is the chance of a prize?"
"""


@pytest.fixture
def sheet(tmp_path):
    def with_feedback(feedback):
        (path := tmp_path / "week2.toml").write_text(WORKSHEET.format(feedback))
        return sw.load_worksheet(path)

    return with_feedback


@pytest.mark.parametrize(
    ("command", "details"),
    [
        ("check", {"at": 0, "typed": "1"}),
        ("solution", {"at": 0, "width": 500}),
        ("machine/odds", {}),
        ("machine/ask/answer", {"question": "P(win)", "width": 500}),
        ("machine/simulate", {"players": "5", "pulls": "5", "strategy": "pull"}),
        ("machine/coach", {"on": True}),
        ("machine/advice", {"bet": "1"}),
        ("machine/bands", {}),
        ("machine/machine", {"machine": "classic"}),
        ("machine/run", {"fields": {"stake": "2"}}),
    ],
)
def test_graded_homework_gives_no_theory(view, sheet, command, details):
    browser = view(sw.WorksheetWidget(sheet("false"), "s1"))
    assert "error" not in browser.send("machine/pull")
    reply = browser.send(command, **details)
    assert "result" not in reply
    assert "Python raised" not in reply["error"]
    assert "Unknown command" not in reply["error"]


def test_a_view_that_missed_a_new_paper_is_sent_all_of_it(view, sheet):
    browser = view(w := sw.WorksheetWidget(sheet("true"), "s1"))
    for student, command in [("s2", "sync"), ("s3", "machine/pull")]:
        browser.is_deaf, w.student = True, student
        browser.is_deaf = False
        browser.send(command)
        assert browser.state["_sheet"]["student"] == student
        assert browser.snapshot["described"] == browser.state["_description"]["revision"]
        assert w.game.pulls == 0


def test_the_machine_on_a_worksheet_follows_its_traits_and_its_game(view, sheet):
    browser = view(w := sw.WorksheetWidget(sheet("true"), "s1"))
    w.configure(animate=False, question="P(win)")
    w.game.play(3)
    assert [browser.snapshot[key] for key in ("animate", "question", "pulls")] == [
        False,
        "P(win)",
        "3",
    ]
    browser.send("machine/ask/answer", question="E(prize)", width=500)
    assert (w.question, w.new_game().pulls, w.student) == ("E(prize)", 0, "s1")


def test_the_teachers_own_file_sends_the_browser_no_question_or_chance(view, sheet):
    state = view(sw.WorksheetWidget(sheet("false"), "s1")).state
    assert "P(win" not in json.dumps({key: state[key] for key in state if key != "_esm"})
    assert {rule["chance"] for rule in state["_description"]["rules"]} == {None}


def test_practice_shows_the_working_only_after_a_try(view, sheet):
    practice = sheet("true")
    browser, right = view(sw.WorksheetWidget(practice, "s1")), practice.paper("s1").answers[0]
    browser.send("check", at=0, typed="?")
    assert "own first" in browser.send("solution", at=0, width=500)["error"]
    assert browser.send("check", at=0, typed=str(right))["result"]["correct"]
    assert str(right) in browser.send("solution", at=0, width=500)["result"]["headline"]


def test_the_next_student_has_their_own_machine_and_none_of_the_last_ones_work(view, sheet):
    practice = sheet("true")
    browser = view(w := sw.WorksheetWidget(practice))
    assert (w.student, browser.state["_sheet"]["questions"]) == (None, [])
    assert "error" in browser.send("begin", student="  ")
    browser.send("begin", student="s1")
    browser.send("machine/pull")
    browser.send("check", at=0, typed="1")
    w.student = "s2"
    assert browser.state["_sheet"]["student"] == "s2"
    assert browser.state["_snapshot"]["wayBack"] is None
    assert (w.game.machine, w.game.pulls) == (practice.paper("s2").machine, 0)
    assert "own first" in browser.send("solution", at=0, width=500)["error"]
    assert "another paper" in browser.send("hand_in", key="s1", typed=["1"])["error"]


def test_the_button_gives_a_file_that_can_be_marked(view, sheet, tmp_path):
    homework = sheet("false")
    reply = view(sw.WorksheetWidget(homework, "s1")).send("hand_in", key="s1", typed=["1/18"])
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / reply["result"]["name"]).write_text(reply["result"]["text"])
    marks = homework.mark(tmp_path / "in")
    assert (marks.to_frame()["student"].tolist(), list(marks.problems)) == (["s1"], [])


@pytest.fixture
def released():
    """The graded students' copy and the hand-in that the first release wrote."""
    copy = sw.load_worksheet(SAMPLES / "format-1-worksheet-copy.toml")
    return copy, (SAMPLES / "format-1-hand-in.json").read_text(encoding="utf-8")


def test_graded_homework_shows_how_an_answer_is_read(view, released):
    browser = view(sw.WorksheetWidget(released[0], "s1"))
    assert "1/6" in browser.send("reading", at=0, typed="1 in 6")["result"]["text"]
    yes = [browser.send("reading", at=at, typed="yes")["result"]["isReadable"] for at in (0, 9)]
    assert yes == [False, True]


def test_a_questions_key_follows_it_and_never_changes(view, released):
    copy, _ = released
    first, second, *_ = copy.questions

    def keys(*questions):
        sheet = view(sw.WorksheetWidget(replace(copy, questions=questions), "s1")).state["_sheet"]
        return [part["key"] for part in sheet["questions"][0]["parts"]]

    assert keys(first) == ["3b79efd742d5d480"]
    assert keys(second, replace(first, points=5)) == keys(first, second)[::-1]
    assert len(set(keys(first, first))) == 2


def test_loading_a_hand_in_begins_its_paper_and_finds_its_questions(view, released):
    copy, text = released
    edited = replace(copy, questions=copy.questions[3::-1])
    loaded = view(w := sw.WorksheetWidget(edited)).send("load", file="a.json", text=text)["result"]
    assert (w.student, loaded["typed"]) == ("s1234567", ["0,0719", "5/128", "35.00%", "5/128"])
    assert "Loaded 4 answers from a.json. The questions have changed" in loaded["message"]
    same = view(sw.WorksheetWidget(copy, "S1234567")).send("load", file="a.json", text=text)
    assert same["result"]["message"] == "Loaded 9 answers from a.json."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("s1234567", "s2", "hand-in of s2, and this is the paper of s1234567"),
        ("Homework 2", "Homework 3", "another worksheet"),
        ("099c7c851983", "0", "machine has changed"),
        ("{", "", "cannot be read as a hand-in"),
    ],
)
def test_a_hand_in_for_another_paper_is_not_loaded(view, released, old, new, cause):
    copy, text = released
    browser = view(w := sw.WorksheetWidget(copy, "s1234567"))
    assert cause in browser.send("load", file="a.json", text=text.replace(old, new))["error"]
    assert w.student == "s1234567"


@pytest.fixture
def problems():
    return sw.load_worksheet(SAMPLES / "format-2-worksheet.toml")


def test_graded_word_problems_give_nothing_away(view, problems):
    seen = view(sw.WorksheetWidget(problems, "s1234567"))
    sent = json.dumps(seen.state["_sheet"])
    assert "6 red and 4 blue" in sent
    assert [x for x in ("P(all", "draw 2", "order matter", "P(pos") if x in sent] == []
    assert "after it is handed in" in seen.send("hint", at=1)["error"]
    assert seen.send("reading", at=3, typed="16%")["result"]["text"] == "Read as 0.16."
    gaps = seen.send("hand_in", key="s1234567", typed=["1/3", "", "eh", ""])["result"]["gaps"]
    assert gaps == "Left blank: questions 1b and 3. Not readable as an answer: question 2."


def test_a_machine_is_out_only_while_its_question_is_played(view, problems):
    widget = sw.WorksheetWidget(replace(problems, feedback=True), "s1234567")
    seen = view(widget)
    sheet = seen.state["_sheet"]
    assert [each["hasMachine"] for each in sheet["questions"]] == [False, True, False]
    assert sheet["playing"] is None
    assert "has no machine" in seen.send("play", question=0)["error"]
    seen.send("play", question=1)
    assert seen.state["_sheet"]["playing"] == 1
    assert widget.game.machine.reels == problems.paper("s1234567").machine.reels
    assert seen.send("check", at=2, typed="4/121")["result"]["correct"]
    assert "6 are Red and 4 are Blue" in seen.send("hint", at=0)["result"]
    seen.send("begin", student="s2")
    assert seen.state["_sheet"]["playing"] is None


def test_drafts_of_word_problems_keep_their_names(view, problems):
    sheet = view(sw.WorksheetWidget(problems, "s1234567", attempt=2)).state["_sheet"]
    bag = sheet["questions"][0]
    assert sheet["worksheet"] == "homework 3 (attempt 2)"
    assert [bag["version"], *(part["key"] for part in bag["parts"])] == [
        "ed2732c7113e8c7a",
        "04af86054e02ec98",
        "ac69dcdb02f4afdf",
    ]


def test_a_hand_in_loads_into_its_own_attempt_and_unchanged_questions(view, problems):
    text = (SAMPLES / "format-2-hand-in.json").read_text()
    resit = view(sw.WorksheetWidget(problems, attempt=2))
    assert "is from attempt 1" in resit.send("load", file="a.json", text=text)["error"]

    bag, *others = problems.questions
    bag = replace(bag, numbers=replace(bag.numbers, where="r < b"))
    edited = view(sw.WorksheetWidget(replace(problems, questions=(*others, bag))))
    loaded = edited.send("load", file="a.json", text=text)["result"]
    assert loaded["typed"] == ["0.0331", "0.16", "", ""]
    assert "Work out question 3 again" in loaded["message"]
