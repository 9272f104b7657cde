"""Details, feedback, half marks and resits, and hand-ins made before a worksheet was edited."""

import json
import pickle
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main

MOODLE = "Ann Lee_501_assignsubmission_file"


def hand_in(sheet, student, typed=None, name=None, attempt=1):
    """Hands in these answers, with the right one wherever there is None."""
    paper = sheet.paper(student, attempt)
    pairs = zip(typed or [None] * len(paper.answers), paper.answers, strict=True)
    path = Path("in", name or f"{student}-{attempt}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    paper.hand_in([str(right) if own is None else own for own, right in pairs], path)
    return paper


def marked(sheet, **options):
    with pytest.warns(UserWarning, match="with the hand-ins"):
        return sheet.mark("in", **options)


def feedback_of(marks):
    marks.save_feedback("feedback.zip")
    with zipfile.ZipFile("feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_details_have_every_answer_with_its_slip_and_any_half_marks(make_problems, bag, coins):
    sheet = make_problems(bag, coins, half_for=["rounding", "replacement"])
    both_red, both_blue, one_head = sheet.paper("=ann").answers
    assert (both_red, both_blue) == (Fraction(15, 91), Fraction(4, 13))  # 6 red and 8 blue
    hand_in(sheet, "=ann", ["(6/14)^2", str(1 - both_blue), "=cmd()"])
    hand_in(sheet, "bo", [None, "", f"{float(sheet.paper('bo').answers[2]):.1g}"])
    marks = sheet.mark("in")
    columns = ["student", "question", "typed", "answer", "points", "mistake"]
    assert marks.details().columns.tolist() == columns
    assert marks.details().values.tolist()[:3] == [
        ["'=ann", "1a", "(6/14)^2", both_red, 1, "replacement"],
        ["'=ann", "1b", "9/13", both_blue, 0, "complement"],
        ["'=ann", "2", "'=cmd()", one_head, 0, "unreadable"],
    ]
    row = {"student": "bo", "score": 2.5, "out_of": 4, "Q1a": 2, "Q1b": 0, "Q2": 0.5}
    assert marks.to_frame().to_dict("records")[1] == row


def test_feedback_says_what_was_typed_the_slip_and_the_working(make_problems, bag, coins):
    bag["part"][1]["text"] = "Find $P(B_1 \\cap B_2)$."
    sheet = make_problems(bag, coins, half_for="complement")
    answers = sheet.paper("<b>Ann").answers
    paper = hand_in(sheet, "<b>Ann", [str(1 - answers[0]), "0.987", "<script>x"], "ann.json")
    (html,) = feedback_of(sheet.mark("in")).values()
    assert paper.texts[0].split("\n")[0] in html
    for expected in (
        "Feedback for &lt;b&gt;Ann: <b>1 of 4 points</b>",
        f"You typed: <b>{1 - answers[0]}</b>",
        "That is the chance of the opposite",
        "This slip earns half the points.",
        f"The answer: <b>{answers[0]} ",
        "<mo>∩</mo>",
        "You typed: <b>&lt;script&gt;x</b>",
        "could not be read",
    ):
        assert expected in html
    r, b = [word for word in paper.texts[0].split() if word.isdecimal()]
    working = sw.ask(f"bag = {r} Red, {b} Blue; hand = draw 2 from bag; P(all Red)").working
    assert all(step in html for step in working)
    assert [x for x in ("<script", "Try again", "hint", "Not yet") if x in html] == []
    assert len(html) < 10_000


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([f"{MOODLE}/hw.json"], [f"{MOODLE}/hw-feedback.html"]),
        ([f"week 3/{MOODLE}_hw.json"], [f"{MOODLE}_hw-feedback.html"]),
        (["._7_assignsubmission_file/a.b"], ["._7_assignsubmission_file/a.b-feedback.html"]),
        (["leeann_LATE_101_9001_hw.json"], ["leeann_LATE_101_9001_hw-feedback.html"]),
        (["../../hw.json", "HW.txt"], ["hw-feedback.html", "HW-feedback-2.html"]),
    ],
)
def test_the_feedback_zip_mirrors_the_download(make_problems, coins, names, expected):
    sheet = make_problems(coins)
    with zipfile.ZipFile("download.zip", "w") as archive:
        for student, name in enumerate(names):
            hand_in(sheet, f"s{student}", name="one.json")
            archive.writestr(name, Path("in/one.json").read_text())
    marks = sheet.mark("download.zip")
    assert list(feedback_of(marks)) == expected
    with pytest.raises(sw.SlotError, match="among the files that were given to be marked"):
        marks.save_feedback("download.zip")
    with pytest.raises(sw.SlotError, match="must end in .zip"):
        marks.save_feedback("problems.toml")


def test_reordering_and_rewording_never_move_an_answer(make_problems, bag, coins):
    hand_in(make_problems(bag, coins), "ann")
    red, blue = bag["part"]
    for parts in ([blue, red], [red | {"text": "Two reds?"}, blue], [blue | {"id": "b"}, red]):
        edited = make_problems(coins | {"text": "{{n}} coins?"}, bag | {"part": parts})
        assert edited.mark("in").to_frame()["score"].tolist() == [4]

    red, blue = red | {"id": "r"}, blue | {"id": "b"}
    hand_in(make_problems(bag | {"part": [red, blue]}), "ann")
    edited = make_problems(bag | {"part": [blue | {"text": "Both red?"}, red | {"text": "New"}]})
    assert edited.mark("in").to_frame()["score"].tolist() == [3]
    replaced = marked(make_problems(bag | {"part": [red | {"id": "other"}, blue]}))
    assert "nothing for question 1a" in replaced.problems[0]
    assert replaced.to_frame()["score"].tolist() == [1]


@pytest.mark.parametrize("edit", [{"where": "r < b"}, {"numbers": {"r": 3, "b": "4..9", "who": 1}}])
def test_a_question_with_new_numbers_is_listed_and_not_marked(make_problems, bag, coins, edit):
    hand_in(make_problems(bag, coins), "ann")
    marks = marked(make_problems(coins, bag | edit))
    (problem,) = marks.problems
    assert problem.startswith("ann-1.json: The numbers of question 2 (bag) have changed")
    assert marks.details()["mistake"].tolist() == [None, "not marked", "not marked"]
    assert marks.to_frame()["score"].tolist() == [1]
    (html,) = feedback_of(marks).values()
    assert "so it was not marked" in html
    assert "takes two balls" not in html

    alone = marked(make_problems(bag | edit))
    assert "with other numbers in question 1 (bag)" in alone.problems[0]
    assert len(alone.to_frame()) == 0


@pytest.mark.parametrize("version", [1, 2])
def test_only_the_attempt_that_was_set_is_marked(make_problems, make_sheet, coins, version):
    sheet = make_problems(coins) if version == 2 else make_sheet("P(win)", vary=["weights"])
    first = hand_in(sheet, "ann", ["0.5"])
    resit = hand_in(sheet, "ann", attempt=2)
    assert first.answers != resit.answers
    assert json.loads(Path("in/ann-1.json").read_text())["format"] == version
    assert json.loads(Path("in/ann-2.json").read_text())["attempt"] == 2
    for attempt, other, score in ((1, 2, 0), (2, 1, 1)):
        marks = marked(sheet, attempt=attempt)
        assert marks.to_frame()["score"].tolist() == [score]
        assert [x[:34] for x in marks.problems] == [
            f"ann-{other}.json: It is attempt {other} by ann"
        ]
        (html,) = feedback_of(marks).values()
        assert f"{score} of 1 point" in html


def test_the_best_mark_can_be_kept(make_problems, bag, capsys):
    sheet = make_problems(bag)
    for student in ("ann", "bo", "cy", "di"):
        hand_in(sheet, student, [None, ""])
    Path("grades.csv").write_text("Login;Homework 3\nann;2,5\nbo;1\ncy;\ndi;EX\ned;3\n")
    marks = sheet.mark("in")
    with pytest.warns(UserWarning, match="had 'EX' for di, which is no number. It was left"):
        assert len(marks.fill_gradebook("grades.csv", "best.csv", keep="best")) == 1
    assert Path("best.csv").read_text() == "Login;Homework 3\nann;2,5\nbo;2\ncy;2\ndi;EX\ned;3\n"
    assert "Kept an earlier mark that was at least as good: ann." in capsys.readouterr().out
    with pytest.warns(UserWarning, match="had '2,5' for ann, and now has 2"):
        marks.fill_gradebook("grades.csv", "new.csv")
    assert Path("new.csv").read_text() == "Login;Homework 3\nann;2\nbo;2\ncy;2\ndi;2\ned;3\n"
    with pytest.raises(sw.SlotError, match="Did you mean 'best'"):
        marks.fill_gradebook("grades.csv", "new.csv", keep="bst")


def test_format_1_takes_an_intro_hints_ids_and_half_marks(make_sheet):
    first, second = {"ask": "P(win)", "id": "win", "hint": "Add."}, {"ask": "P(reel 1 is Bar)"}
    sheet = make_sheet(first, second, intro="Be *neat*.", half_for=["rounding"])
    hand_in(sheet, "ann", [None, "0.17"])
    assert "<em>neat</em>" in sheet.paper("ann")._repr_html_()
    sheet.save_student_copy("copy.toml")
    assert sw.load_worksheet("copy.toml") == sheet
    edited = make_sheet(second, first | {"text": "A prize?"}, half_for=["rounding"])
    assert edited.mark("in").details()["points"].tolist() == [0.5, 1]


def test_the_terminal_marks_a_resit_and_writes_everything(make_problems, bag):
    def run(*arguments):
        return CliRunner().invoke(main, arguments)

    sheet = make_problems(bag)
    paper = hand_in(sheet, "Zoë", ["-0.5", None], attempt=2)
    Path("grades.csv").write_text("Login,Homework 3\nZoë,2\n", encoding="utf-8")
    assert "Saved problems-attempt-2.html" in run("page", "problems.toml", "--attempt", "2").output
    assert "Homework 3 (attempt 2)" in Path("problems-attempt-2.html").read_text(encoding="utf-8")
    assert Path("problems-attempt-2.html").stat().st_size < 700_000

    mark = ["mark", "problems.toml", "in", "--attempt", "2", "--gradebook", "grades.csv"]
    outputs = ["--details", "a.csv", "--feedback", "f.zip", "--picture", "class.png", "-o", "o.csv"]
    result = run(*mark, *outputs, "--keep", "best")
    assert "Homework 3 (attempt 2): 1 student" in result.output
    assert Path("o.csv").read_bytes() == Path("grades.csv").read_bytes()
    red, blue = paper.answers
    assert Path("a.csv").read_text(encoding="utf-8-sig").splitlines()[1:] == [
        f"Zoë,1a,-0.5,{float(red):.9g},0,unreadable",
        f"Zoë,1b,'{blue},{float(blue):.9g},1,",
    ]
    assert zipfile.ZipFile("f.zip").namelist() == ["Zoë-2-feedback.html"]
    assert Path("class.png").read_bytes().startswith(b"\x89PNG")

    assert "names the gradebook" in run(*mark, "-o", "o.csv", "--details", "grades.csv").output
    assert "must end in .png" in run(*mark, "-o", "o.csv", "--picture", "problems.toml").output
    assert "It is attempt 2 by Zoë" in run("mark", "problems.toml", "in").output


def test_feedback_says_why_a_number_is_no_chance(make_problems, coins):
    sheet = make_problems(coins)
    hand_in(sheet, "ann", ["12"])
    sheet.mark("in").save_feedback("f.zip")
    with zipfile.ZipFile("f.zip") as archive:
        assert b"A percentage needs its % sign" in archive.read(archive.namelist()[0])


def test_marks_and_answers_on_a_machine_can_be_pickled(make_sheet):
    sheet = make_sheet("P(win | reel 1 is Bell)", vary=["weights"])
    hand_in(sheet, "ann", [None])
    marks, answer = sheet.mark("in"), sw.ask(sw.classic(), "P(win)")
    marks.save_feedback("f.zip")
    assert pickle.loads(pickle.dumps(marks)).details().equals(marks.details())
    assert answer.working == pickle.loads(pickle.dumps(answer)).working
