"""Each site's download and gradebook: a score reaches its student's row, or is reported."""

import io
import shutil
import sys
from pathlib import Path, PurePosixPath

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.classroom.uploaders import uploader_of
from slotwidget.terminal.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:.* with the (gradebook|hand-ins)")

TYPED_FOR = {2: ["43/216", "1/18"], 1.5: ["43/216", ""], 0.5: ["", "1/18"]}
CANVAS = """\
Student,ID,SIS Login ID,Homework 2 (47)
Points Possible,,,2
"Lee, Ann",101,s1,{}
"Chén, Bo",102,s2,{}
"Chén, Bo",103,s3,{}
"""
MOODLE = """\
First name,Last name,ID number,Assignment: Homework 2 (Real)
Ann,Lee,s1,{}
Bo,Chén,s2,{}
Bo,Chén,s3,{}
"""
GRADING_WORKSHEET = """\
Identifier,Full name,ID number,Grade,Maximum grade
Participant 101,Ann Lee,s1,{},2.00
Participant 102,Bo Chén,s2,{},2.00
Participant 103,Bo Chén,s3,{},2.00
"""
CANVAS_FILES = ["leeann_101_91_a.json", "chénbo_LATE_102_92_a.json", "chénbo_103_93_a.json"]
MOODLE_FILES = [
    "Ann Lee_101_assignsubmission_file/a.json",
    "Bo Chén_102_assignsubmission_file_a.json",
    "Bo Chén_103_assignsubmission_file_/a.json",
]
NUMBERED = [(CANVAS, CANVAS_FILES), (GRADING_WORKSHEET, MOODLE_FILES)]
ALL_SITES = [*NUMBERED, (MOODLE, MOODLE_FILES)]


@pytest.fixture
def sheet(make_sheet):
    return make_sheet(
        {"ask": "P(win)", "points": 1.5}, {"ask": "P(win | reel 1 is Bell)", "points": 0.5}
    )


@pytest.fixture
def fill(sheet):
    """Each hand-in is its file, the name that was typed and its score, in the order made."""

    def fill(book, *hand_ins, zipped=True, **options):
        for number, (file, student, score) in enumerate(hand_ins):
            path = Path("in", file)
            path.parent.mkdir(parents=True, exist_ok=True)
            sheet.paper(student).hand_in(TYPED_FOR[score], path)
            path.write_text(path.read_text().replace('"made": "2', f'"made": "{number + 3}'))
        Path("book.csv").write_bytes(book.encode())
        marks = sheet.mark(shutil.make_archive("in", "zip", "in") if zipped else "in")
        problems = marks.fill_gradebook("book.csv", "out.csv", **options)
        return Path("out.csv").read_bytes().decode(), marks.problems + problems

    return fill


@pytest.mark.parametrize(
    ("sample", "student", "before", "after", "maximum"),
    [
        ("brightspace", "0012345", "lee@uni.example,,", "lee@uni.example,1.5,", "10"),
        ("brightspace", "bc2", "chen@uni.example,,", "chen@uni.example,1.5,", "10"),
        ("blackboard", "al1", '"al1",""', '"al1",1.5', "10"),
        ("canvas-names", "Jose Nunez", "jn1,A,", "jn1,A,1.5", None),
        ("canvas-names", "Pat O’Hare", "po2,A,", "po2,A,1.5", None),
        ("canvas-names", "pat ohare", "po2,A,", "po2,A,1.5", None),
        ("moodle-german", "Ann Lee", "example,-", "example,1.5", None),
        ("moodle-grading-worksheet", "1234567", '",,100', '",1.5,100', "100.00"),
        ("moodle-semicolons", "1234567", "lee@uni.example;-", "lee@uni.example;1.5", None),
        ("dot-name", "sa2", "sa2@uni.example,-", "sa2@uni.example,1.5", None),
    ],
)
def test_each_sites_own_column_is_filled(fill, samples, sample, student, before, after, maximum):
    book = (samples / "gradebooks" / f"{sample}.csv").read_bytes().decode()
    filled, problems = fill(book, ("a.json", student, 1.5))
    assert filled == book.replace(before, after, 1) != book
    if maximum:
        (problem,) = problems
        assert f"out of {maximum}, but the worksheet is out of 2." in problem
    else:
        assert problems == []


@pytest.mark.parametrize(
    "book",
    [
        "Prénom;Nom de famille;Devoir\u00a0: Homework 2 (Brut)\nAnn;Lee;{}\n",
        "Nombre;Apellido(s);Tarea:Homework 2 (Real)\nAnn;Lee;{}\n",
        'ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in7;Ann Lee;{};"2,00"\n',
    ],
)
def test_moodle_is_read_in_other_languages(fill, book):
    assert fill(book.format(""), ("a.json", "Ann Lee", 1.5)) == (book.format("1.5"), [])


@pytest.mark.parametrize(
    ("book", "file"),
    [
        (
            "Maximum grade,Grade,Identifier\n,,Participant 7\n9,{},Participant 101\n",
            MOODLE_FILES[0],
        ),
        ("Homework 2 (47),ID,Student\n9,,Points Possible\n{},101,Ann Lee\n", CANVAS_FILES[0]),
    ],
)
def test_columns_may_be_in_any_order(fill, book, file):
    filled, (maximum, _) = fill(book.format(""), (file, "s1", 2))
    assert filled == book.format(2)
    assert "out of 9" in maximum


def test_an_accent_tells_two_students_apart_and_other_scripts_are_not_respelt(fill):
    book = "Name,Homework 2\nLê Dũng,{}\nLê Dung,\n李明,\n"
    hand_ins = [("a", "lê dũng", 2), ("b", "Le Dung", 2), ("c", "黎明", 2)]
    filled, (both, nobody) = fill(book.format(""), *hand_ins)
    assert filled == book.format("2")
    assert "Le Dung matches rows 2 and 3" in both
    assert "黎明 matches nobody" in nobody


def test_a_column_is_added_before_brightspaces_last(fill):
    filled, _ = fill("Username,End-of-Line Indicator\n#al1,#\n", ("a", "al1", 2))
    assert filled == (
        "Username,Homework 2 Points Grade <Numeric MaxPoints:2>,End-of-Line Indicator\n#al1,2,#\n"
    )


def test_a_column_that_canvas_would_ignore_is_pointed_out(fill):
    _, (problem,) = fill(CANVAS.format("", "", ""), ("a", "s1", 2), column="My Final Score")
    assert "Canvas does not import" in problem


def test_points_are_not_put_on_a_scale(fill):
    with pytest.raises(sw.SlotError, match="graded on a scale"):
        fill("Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,Pass\n", ("a", "Ann", 2))


@pytest.mark.parametrize(
    ("path", "uploader"),
    [
        ("in.zip/leeann_LATE_101_9_hw_2_3_a.json", "leeann (Canvas ID 101)"),
        ("in/leeann_101_9_work.zip/a.json", "leeann (Canvas ID 101)"),
        ("Ann Lee_5_assignsubmission_file/hw_2_3_a.json", "Ann Lee (Moodle participant 5)"),
        ("stats_2026_1_hw/homework-2-ann.json", "None"),
    ],
)
def test_the_uploader_is_read_from_the_path(path, uploader):
    assert str(uploader_of(PurePosixPath(path))) == uploader


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize(("book", "files"), ALL_SITES)
def test_a_class_that_types_its_own_numbers_needs_no_look(fill, book, files, zipped):
    hand_ins = zip(files, ["s1", "s2", "s3"], [2, 1.5, 0.5], strict=True)
    assert fill(book.format("", "", ""), *hand_ins, zipped=zipped) == (book.format(2, 1.5, 0.5), [])


@pytest.mark.parametrize(("book", "files"), ALL_SITES)
def test_a_classmates_number_fills_nobodys_row(fill, capsys, book, files):
    filled, (problem,) = fill(book.format("", "", ""), (files[0], "s2", 2))
    assert filled == book.format("", "", "")
    assert all(word in problem for word in ("Ann", "Bo", "Its score, 2, was not entered"))
    assert "in doubt: " in capsys.readouterr().out


@pytest.mark.parametrize(("book", "files"), ALL_SITES)
def test_a_later_hand_in_with_a_classmates_number_does_not_displace_theirs(fill, book, files):
    filled, problems = fill(book.format("", "", ""), (files[0], "s1", 2), (files[1], "s1", 0.5))
    assert filled == book.format(2, "", "")
    assert "each handed in as s1" in problems[0]
    assert "Its score, 0.5, was not entered" in problems[1]


@pytest.mark.parametrize(("book", "files"), ALL_SITES)
def test_a_name_that_matches_nobody_counts_for_its_uploader(fill, book, files):
    filled, (problem,) = fill(book.format("", "", ""), (files[0], "s99", 2))
    assert filled == book.format(2, "", "")
    assert "s99 matches nobody in the gradebook, so it counts for its uploader" in problem


@pytest.mark.parametrize(("book", "files"), NUMBERED)
def test_the_sites_number_tells_namesakes_apart(fill, book, files):
    hand_ins = [(files[1], "Bo Chen", 2), (files[2], "Bo Chen", 0.5)]
    assert fill(book.format("", "", ""), *hand_ins)[0] == book.format("", 2, 0.5)


@pytest.mark.parametrize("book", [MOODLE, "Login,Homework 2\ns1,{}\ns2,{}\ns3,{}\n"])
def test_two_uploaders_who_cannot_be_told_apart_fill_nothing(fill, book):
    blank = book.format("", "", "")
    filled, problems = fill(blank, (MOODLE_FILES[1], "s2", 2), (MOODLE_FILES[2], "s2", 0.5))
    assert filled == blank
    assert sum("was not entered" in problem for problem in problems) == 2


@pytest.mark.parametrize(
    ("book", "file", "score", "said"),
    [
        (CANVAS, "wucy_104_94_a.json", "", "who is not in the gradebook"),
        (GRADING_WORKSHEET, "Cy Wu_104_assignsubmission_file/a", "", "who is not in the gradebook"),
        (MOODLE, "Participant_104_assignsubmission_file/a", "2", "Check that this is Ann Lee"),
    ],
)
def test_an_uploader_who_is_not_found_is_reported(fill, book, file, score, said):
    filled, (problem,) = fill(book.format("", "", ""), (file, "s1", 2))
    assert filled == book.format(score, "", "")
    assert said in problem


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize(
    "file",
    [
        ". Sari_78_assignsubmission_file/a.json",
        ". Sari_78_assignsubmission_file_a.json",
        "._78_assignsubmission_file/a.json",
        ".sari/.a.json",
    ],
)
def test_a_hand_in_whose_path_begins_with_a_dot_is_marked(fill, samples, file, zipped):
    book = (samples / "gradebooks" / "dot-name.csv").read_text()
    filled, _ = fill(book, (file, "sa2", 2), zipped=zipped)
    assert "sa2@uni.example,2" in filled


@pytest.mark.parametrize(
    ("book", "lines"),
    [
        (
            CANVAS,
            [
                "Filled the column 'Homework 2 (47)', with scores out of 2, for 1 of 3 students.",
                "Left unchanged, with no marked hand-in: Chén, Bo; Chén, Bo.",
            ],
        ),
        (
            "Login\ns1\n",
            [
                "Added the column 'Homework 2', with scores out of 2, for 1 of 1 student.",
                "The gradebook has no names, so who uploaded each file was not checked.",
            ],
        ),
    ],
)
def test_what_was_done_is_said_even_when_nothing_needs_a_look(fill, capsys, book, lines):
    assert fill(book.format("", "", ""), (CANVAS_FILES[0], "s1", 2))[1] == []
    assert capsys.readouterr().out.splitlines() == lines


def test_moodles_unstated_maximum_is_pointed_out_in_any_encoding(fill, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", output)
    assert fill(MOODLE.format("", "", ""), ("a", "s1", 2))[1] == []
    output.seek(0)
    assert "Set its Maximum grade to 2 before you import" in output.read()


def test_unreadable_answers_are_listed_but_are_not_problems(sheet):
    Path("in").mkdir()
    sheet.paper("ann").hand_in(["1/2", "<b>dunno\x1b"], "in/a.json")
    marks = sheet.mark("in")
    assert marks.problems == []
    table = marks._repr_html_().partition("Answers that could not be read")[2]
    assert all(f">{cell}</td>" in table for cell in ("ann", "2", "&lt;b&gt;dunno?"))
    assert "1/2" not in table
    printed = CliRunner().invoke(main, ["mark", "sheet.toml", "in"]).stdout
    assert ["ann", "2", "<b>dunno?"] in [line.split() for line in printed.splitlines()]
