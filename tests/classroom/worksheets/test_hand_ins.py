import json
import os
import shutil
import warnings
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

import slotwidget as sw
from slotwidget.classroom import submissions
from slotwidget.classroom.exercises.slips import MISTAKES
from slotwidget.classroom.worksheets.class_summary import MISTAKE_PHRASES
from slotwidget.classroom.worksheets.worksheet import hand_in_file
from slotwidget.terminal.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:.* with the hand-ins")

BELL, WIN, GAIN = {"ask": "P(win | reel 1 is Bell)", "points": 2}, "P(win)", "E(gain)"
RIGHT = ["1/18", "43/216"]


@pytest.fixture
def sheet(make_sheet):
    return make_sheet(BELL, WIN)


def text_of(sheet, student, typed=RIGHT):
    return hand_in_file(sheet.paper(student), typed)[1]


def folder_of(files):
    for name, text in files.items():
        (path := Path("in", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return "in"


def zip_of(files, name="in.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for inner, text in files.items():
            archive.writestr(zipfile.ZipInfo(inner), text, zipfile.ZIP_DEFLATED)
    return name


def zip_in_a_folder(files):
    Path("in").mkdir()
    zip_of(files, "in/submissions.ZIP")
    return "in"


def scores(marks):
    return dict(marks.to_frame()[["student", "score"]].values.tolist())


def test_format_1_keeps_its_meaning(samples):
    sheet = sw.load_worksheet(samples / "format-1-worksheet.toml")
    frame = sheet.mark(samples / "format-1-hand-in.json").to_frame()
    assert list(frame) == ["student", "score", "out_of", *(f"Q{n}" for n in range(1, 11))]
    assert frame.values.tolist() == [["s1234567", 8, 11, 2, 1, 0, 1, 1, 1.5, 0, 1, 0, 0.5]]
    stored = json.loads((samples / "format-1-hand-in.json").read_text())
    fresh = json.loads(text_of(sheet, "s1234567", [each["typed"] for each in stored["answers"]]))
    assert fresh | {"made": stored["made"]} == stored


@pytest.mark.parametrize("packed", [folder_of, zip_of, zip_in_a_folder])
def test_a_courses_names_make_no_difference_and_bad_files_stop_nobody(sheet, make_sheet, packed):
    bad = {
        "cut.json": text_of(sheet, "cut")[:90],
        "empty.json": "",
        "list.json": "[1]",
        "deep.json": "[" * 100_000,
        "scan.pdf": "%PDF\0" * 300_000,
        "nameless.json": text_of(sheet, "cy").replace('"cy"', "null"),
        "newer.json": text_of(sheet, "di").replace('"format": 1', '"format": 2'),
        "title.json": text_of(make_sheet(BELL, WIN, title="Homework 1"), "ed"),
        "machine.json": text_of(make_sheet(BELL, WIN, machine="classic25"), "flo"),
        "inner.zip": "PK",
    }
    good = {
        "leeann_LATE_123_456_homework-2-ann.json": text_of(sheet, "ann"),
        "a/Bo Chen_123_assignsubmission_file_/x.txt": "\ufeff" + text_of(sheet, "bo", ["", ".199"]),
        "__MACOSX/._x.json": "\0",
        "a/.DS_Store": "\0",
    }
    with pytest.warns(UserWarning, match="10 problems with the hand-ins"):
        marks = sheet.mark(packed(bad | good))
    assert scores(marks) == {"ann": 3, "bo": 1}
    assert sorted(line.partition(":")[0].split("/")[-1] for line in marks.problems) == sorted(bad)


def test_only_the_name_and_the_typed_text_decide_a_score(make_sheet):
    sheet = make_sheet(BELL, WIN, vary=["weights"])
    anns = text_of(sheet, "ann", sheet.paper("ann").answers)
    boast = json.loads(anns.replace('"ann"', '"bo"')) | {"score": 3, "machine": "classic"}
    boast["answers"][0] |= {"correct": True, "points": 9}
    files = {"1.json": anns, "2.json": json.dumps(boast)}
    assert scores(sheet.mark(folder_of(files))) == {"ann": 3, "bo": 0}


@pytest.mark.parametrize("packed", [folder_of, zip_of])
@pytest.mark.parametrize("names", [("a.json", "a-1.json"), ("z (1).json", "a.json")])
def test_the_hand_in_that_was_made_later_counts_whatever_the_files_say(sheet, packed, names):
    first = json.loads(text_of(sheet, "Ann")) | {"made": "2020-01-01T00:00:00.000000+00:00"}
    place = packed({names[1]: text_of(sheet, " ANN", ["", "0.199"]), names[0]: json.dumps(first)})
    for path in Path("in").glob(names[1]):
        os.utime(path, (1, 1))
    marks = sheet.mark(place)
    assert scores(marks) == {"ANN": 1}
    (problem,) = marks.problems
    assert f"{names[0]}: Ann handed in again" in problem


@pytest.mark.parametrize("earlier", ["2026-01-15T14:00:00+05:30", "2026-01-15T09:00Z", "zzz", None])
def test_times_are_compared_as_times_however_they_are_spelt(sheet, earlier):
    wrong = json.loads(text_of(sheet, "Ann", ["", ""])) | {"made": earlier}
    right = json.loads(text_of(sheet, "Ann")) | {"made": "2026-01-15 04:30:00-0500"}
    right["worksheet"] = " Homework\u00a02 "
    place = folder_of({"a.json": json.dumps(right), "b.json": json.dumps(wrong)})
    assert scores(sheet.mark(place)) == {"Ann": 3}


@pytest.mark.parametrize(
    ("questions", "points", "said"),
    [
        ([BELL | {"text": "Mended."}, "P(prize > 0)"], [2, 1], ""),
        ([WIN, BELL], [1, 2], ""),
        ([BELL, GAIN, WIN], [2, 0, 1], "nothing for question 2, which scores 0."),
        ([WIN], [1], "1 of its answers fits no question now."),
        ([WIN, GAIN], [1, 0], "scores 0. 1 of its answers fits no question now."),
    ],
)
def test_a_hand_in_follows_its_questions(sheet, make_sheet, questions, points, said):
    marks = make_sheet(*questions).mark(folder_of({"a.json": text_of(sheet, "ann")}))
    assert marks.to_frame().values[0, 3:].tolist() == points
    assert [line.endswith(said) for line in marks.problems] == [True] * bool(said)


def test_questions_with_the_same_words_keep_their_places(make_sheet):
    second = {"ask": WIN, "text": "And this?"}
    folder_of({"a.json": text_of(make_sheet(BELL | {"text": "And this?"}, second), "ann")})
    assert scores(make_sheet(BELL, second).mark("in")) == {"ann": 3}


def test_a_question_with_no_answer_on_one_paper_costs_that_student_nothing(make_sheet):
    with warnings.catch_warnings(record=True, action="always") as said:
        sheet = make_sheet("P(reel 1 is Bar | prize * 2 = 500)", vary=["prizes"])
    assert "Question 1 has no answer on some students' machines" in str(said[0].message)
    jackpots = {sheet.paper(n).machine.rules[0].pays == 250: f"{n}" for n in range(300)}
    with pytest.raises(sw.SlotError, match=f"Question 1 on the paper of {jackpots[False]}"):
        _ = sheet.paper(jackpots[False]).answers
    marks = sheet.mark(folder_of({n: text_of(sheet, n, [""]) for n in jackpots.values()}))
    assert scores(marks) == {jackpots[True]: 0, jackpots[False]: 1}
    assert len(marks.problems) == 1
    assert "gets its points" in marks.problems[0]


def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(sheet, monkeypatch):
    zip_of({f"{n}.json": " " * 1_000_000 for n in range(201)}, "heavy.zip")
    zip_of(dict.fromkeys(map(str, range(20_001)), ""), "many.zip")
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(sw.SlotError, match=r"heavy\.zip: .* at most 200 MB"):
        sheet.mark("heavy.zip")
    with pytest.raises(sw.SlotError, match="more than 20,000 files"):
        sheet.mark("many.zip")


def test_a_folder_past_the_limit_is_refused(sheet, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_ENTRIES", 2)
    with pytest.raises(sw.SlotError, match="more than 2 files"):
        sheet.mark(folder_of(dict.fromkeys("abc", "")))


def test_damage_to_a_zip_is_named(sheet):
    data = Path(zip_of({"a.json": text_of(sheet, "a"), "b.json": text_of(sheet, "b")})).read_bytes()
    Path("part.zip").write_bytes(data[:60] + bytes(20) + data[80:])
    marks = sheet.mark("part.zip")
    assert scores(marks) == {"b": 3}
    assert marks.problems[0].startswith("part.zip/a.json: This part of the zip is damaged")
    Path("cut.zip").write_bytes(data[:200])
    with pytest.raises(sw.SlotError, match=r"cut\.zip: This zip is damaged"):
        sheet.mark("cut.zip")


def test_nothing_to_mark_is_said(sheet):
    Path("in").mkdir()
    marks = sheet.mark("in")
    assert (marks.problems, len(marks.to_frame())) == (["in: It holds no files."], 0)
    assert "0 students" in marks._repr_html_()
    with pytest.raises(sw.SlotError, match="nothing to plot"):
        marks.plot()
    shutil.rmtree("in")
    with pytest.raises(sw.SlotError, match="in: No such file"):
        sheet.mark("in")


def test_the_plot_counts_each_outcome_and_names_the_commonest_slip(sheet):
    typed = ["1/18", "2/43", "2/43", "17/18", "0.9", "dunno", ""]
    files = {f"{n}": text_of(sheet, n, [each, "43/216"]) for n, each in enumerate(typed)}
    ax = sheet.mark(folder_of(files)).plot(Figure().subplots())
    assert [bar.get_width() for bar in ax.patches] == [1, 3, 2, 1, 7, 0, 0, 0]
    assert "2 reversed the condition" in [text.get_text() for text in ax.texts]
    assert set(MISTAKE_PHRASES) >= set(MISTAKES)


def test_peoples_words_stay_words(make_sheet):
    sheet = make_sheet({"ask": WIN, "text": r"<u>$\nope$"}, title=r"$\nope$")
    names = ["<b>x</b>", "=1+1", r"$\alpha$"]
    files = {f"{n}.json": text_of(sheet, name, ["<script>"]) for n, name in enumerate(names)}
    marks = sheet.mark(zip_of(files | {"<i>.json": "?"}))
    frame = marks.to_frame()
    assert "\n'=1+1,0,1,0" in frame.to_csv(index=False)
    pages = frame._repr_html_() + marks._repr_html_()
    assert not any(each in pages for each in ("<b>", "<i>", "<u>", "<script>", "$\\"))
    marks.plot(Figure().subplots()).figure.savefig("marks.png")  # \nope is no formula


def test_the_terminal_marks_and_fills_a_gradebook(sheet):
    files = {"a": text_of(sheet, "[red]ann"), "b": text_of(sheet, "bo", ["1/18", "1"]), "\x1b": "?"}
    Path("book.csv").write_text("Login,Homework 2 (47)\nbo,\ncy,\n")
    command = ["mark", "sheet.toml", zip_of(files), "--gradebook", "book.csv"]
    result = CliRunner().invoke(main, [*command, "-o", "out.csv"])
    assert result.exit_code == 0
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["[red]ann", "3"] in rows
    assert ["bo", "2", "2"] in rows
    assert "in.zip/?: It is not a hand-in" in result.stderr
    assert "[red]ann matches nobody" in result.stderr
    assert Path("out.csv").read_text() == "Login,Homework 2 (47)\nbo,2\ncy,\n"
    for bad, cause in [(command, "both"), ([*command[:2], "book.csv"], "No hand-in")]:
        result = CliRunner().invoke(main, bad)
        assert (result.exit_code, cause in result.stderr) == (2, True)
