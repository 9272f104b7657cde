from pathlib import Path

import pytest

import slotwidget as sw
from slotwidget.classroom.worksheets.worksheet_file import worksheet_from_toml

TOP = 'format = 1\ntitle = "H"\nmachine = "classic"\n'
ONE = '[[question]]\nask = "P(win)"\n'


def test_format_1_keeps_its_meaning(samples):
    sheet = sw.load_worksheet(samples / "format-1-worksheet.toml")
    assert (sheet.title, sheet.machine, sheet.feedback) == ("Homework 2", sw.classic(), False)
    assert [question.points for question in sheet.questions] == [2, 1, 1, 1, 1, 1.5, 1, 1, 1, 0.5]
    assert sheet.questions[0].text == "Reel 1 shows a bell. What is the chance of a prize?"
    assert sheet.questions[4].text == "What is the expected value of the gain?"


def test_a_machine_file_is_looked_for_beside_the_worksheet():
    Path("week").mkdir()
    sw.save_machine(sw.sevens(), "week/mine.toml")
    text = TOP.replace("classic", "mine.toml") + ONE
    Path("week/sheet.toml").write_text(text.replace("\n", "\r\n"), encoding="utf-16", newline="")
    assert sw.load_worksheet("week/sheet.toml").machine == sw.sevens()
    with pytest.raises(sw.SlotError, match="students' copy"):
        worksheet_from_toml(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOP + "feedbak = false\n" + ONE, "Did you mean 'feedback'"),
        (TOP + ONE.replace("question", "questions"), "Did you mean 'question'"),
        (TOP + ONE + ONE + "point = 2", "Question 2: .*Did you mean 'points'"),
        (TOP + ONE + ONE.replace("win", "reel 1 is Bel"), "Question 2: .*BELL"),
        (TOP + ONE + "feedback = false", "Question 1: .*Move it above"),
        (TOP + ONE + 'answer = "1/6"', "Question 1: .*worked out"),
        (TOP + ONE + "points = -1", "Question 1: .*from 0 to 1,000"),
        (TOP + ONE + "points = nan", "Question 1: .*from 0 to 1,000"),
        (TOP + ONE + "text = 5", "Question 1: .*quotation marks"),
        (TOP + ONE.replace("P(win)", "prize"), "Question 1: .*whole distribution"),
        (TOP + 'feedback = false\n[[question]]\ntext = "Well?"', "Question 1: It has no ask"),
        (TOP + ONE.replace("[[question]]", "[question]"), r"says \[\[question\]\]"),
        (TOP + ONE * 101, "at most 100"),
        (TOP + 'feedback = "no"\n' + ONE, "true or false"),
        (TOP + 'vary = ["weight"]\n' + ONE, "Did you mean 'weights'"),
        (TOP.replace("classic", "clasic") + ONE, "Did you mean 'classic'"),
        (TOP.replace("classic", "lost.toml") + ONE, "lost.toml: No such file"),
        (TOP.replace('"H"', "“H”") + ONE, "curly"),
        (TOP.replace('title = "H"', "") + ONE, "no title"),
        (TOP.replace("1", "3") + ONE, "Upgrade"),
        (
            TOP.replace("classic", "dice") + 'vary = ["prizes"]\nquestion = [{ask = "E(reel 1)"}]',
            "no prizes to vary",
        ),
        ('format = 1\n[[reel]]\nstrip = ["A"]', "a machine, not a worksheet"),
        ('{"format": 1}', "hand-in"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("#" * 1_000_001, "at most 1 MB", id="large"),
    ],
)
def test_a_bad_worksheet_is_refused_with_its_cause(text, cause):
    Path("sheet.toml").write_text(text, encoding="utf-8")
    with pytest.raises(sw.SlotError, match=f"sheet.toml: .*{cause}"):
        sw.load_worksheet("sheet.toml")


@pytest.mark.parametrize(
    ("question", "prize"),
    [
        ("P(prize = 250)", 250),
        ("P(reel 1 is Bell | 20 <= prize)", 20),
        ("E(wait(gain = 249))", 250),
        ("P(total(2 < prize <= 11, 5) = 1)", 2),
        ({"ask": "P(count(Bar) = 3)", "text": "Three bars pay 250. How likely are they?"}, 250),
        ({"ask": "P(count(Bar) = 3)", "text": "How likely is the 250-chip line?"}, 250),
    ],
)
def test_naming_a_prize_that_varies_is_warned_of(make_sheet, question, prize):
    with pytest.warns(UserWarning, match=f"Question 2 names the prize {prize},"):
        make_sheet("P(win)", question, vary=["prizes"])
    make_sheet("P(win)", question, vary=["weights"])


def test_other_numbers_are_not_taken_for_prizes(make_sheet):
    sheet = make_sheet(
        "P(prize > 0)",
        "P(prize > 100)",
        "P(gain = -1)",
        "P(total(gain, 10) > 0)",
        {"ask": "P(total(win, 10) = 2)", "text": "Reel 2 is stiff. You win 2 times in 10 pulls?"},
        "P(win) > 1/5",
        {"ask": "E(prize)", "text": "Is it 0.05 chips? A pull pays 2.5 on average, they say."},
        {"ask": "E(total(reel 1 is Bell, 50))", "text": "How many bells on reel 1 in 50 pulls?"},
        vary=["weights", "prizes"],
    )
    assert len(sheet.questions) == 8


def test_text_that_fixes_the_chances_is_warned_of(make_sheet):
    question = {"ask": "P(sum(reels) = 7)", "text": "Roll two fair dice. How likely is 7?"}
    with pytest.warns(UserWarning, match="Question 1 says 'fair dice'"):
        make_sheet(question, machine="dice", vary=["weights"])


def test_too_few_machines_are_warned_of_but_not_to_students(make_sheet):
    with pytest.warns(UserWarning, match="only 20 machines"):
        sheet = make_sheet("P(win)", machine="fruit", vary=["prizes"])
    assert len({sheet.paper(number).machine for number in range(200)}) == 20
    sheet.save_student_copy("copy.toml")
    assert sw.load_worksheet("copy.toml") == sheet
