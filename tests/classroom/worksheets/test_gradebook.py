from pathlib import Path

import pytest

import slotwidget as sw

pytestmark = pytest.mark.filterwarnings("ignore:.* with the gradebook")

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 20 (4710),Homework 2 (4711),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,10.00,2.50,(read only)
"Lee, Ann",101,0012345,alee,"A",7.00,{},70.00
"Chén, Bo",102,0054321,bchen,"A, late
and ""odd"" too",103,{},
"Diaz, Cy",103,0000102,cdiaz,B,,{},
"""
MOODLE = """\
"First name","Last name","ID number","Email address",\
"Assignment: Homework 2 (Percentage)","Assignment: Homework 2 (Real)","Quiz: Homework 20 (Real)"
Ann,Lee,0012345,alee@uni.edu,-,{},7.00
Bo,Chén,0054321,bchen@uni.edu,-,{},-
Bo,Chén,0054322,bchen2@uni.edu,-,-,-
"""


@pytest.fixture
def fill(make_sheet):
    """Each student is right, for 2.5, unless their name ends in a space."""

    def fill(book, *students, **options):
        sheet = make_sheet({"ask": "P(win)", "points": 2.5})
        Path("in").mkdir(exist_ok=True)
        for number, student in enumerate(students):
            typed = "1" if student.endswith(" ") else "43/216"
            sheet.paper(student).hand_in([typed], f"in/{number}.json")
        Path("book.csv").write_bytes(book if isinstance(book, bytes) else book.encode())
        problems = sheet.mark("in").fill_gradebook("book.csv", "out.csv", **options)
        return Path("out.csv").read_bytes(), problems

    return fill


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("", "cp1252"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "utf-16-le"),
        ("", "utf-16-be"),
        ("\ufeff", "utf-32-le"),
        ("\ufeff", "utf-32-be"),
    ],
)
def test_every_other_byte_is_left_as_it_was(fill, mark, codec, end):
    def saved(*cells):
        return (mark + CANVAS.format(*cells).replace("\n", end)).encode(codec)

    assert fill(saved("", "", ""), "ALee", "0054321 ") == (saved("2.5", "0", ""), [])


@pytest.mark.parametrize("book", [CANVAS, MOODLE])
@pytest.mark.parametrize(
    "ann", ["0012345", "12345", "012345", "alee", "ALee@uni.edu", "Ann Lee", "lee, ann"]
)
def test_any_identifying_column_will_do(fill, book, ann):
    assert fill(book.format("-", "-", ""), ann) == (book.format("2.5", "-", "").encode(), [])


@pytest.mark.parametrize(
    ("book", "student", "said"),
    [
        (CANVAS, "102", "matches rows 5 and 6 of"),
        (MOODLE, "Bo Chén", "matches rows 3 and 4 of"),
        (CANVAS, "7", "matches nobody"),
        (CANVAS, "B", "matches nobody"),
        (CANVAS, "Points Possible", "matches nobody"),
        (MOODLE, "Ann", "matches nobody"),
        (MOODLE, "alee@elsewhere.org", "matches nobody"),
    ],
)
def test_a_doubtful_hand_in_is_reported_and_not_entered(fill, book, student, said):
    with pytest.warns(UserWarning, match=f"0.json: {student} {said} .*the score, 2.5, by hand"):
        filled, problems = fill(blank := book.format("", "", ""), student)
    assert (filled, len(problems)) == (blank.encode(), 1)


def test_an_exact_number_beats_one_that_differs_in_its_zeros(fill):
    assert fill("ID,x\n007,\n7,\n", "007")[0] == b"ID,x,Homework 2\n007,,2.5\n7,,\n"


def test_of_one_student_under_two_names_the_later_counts(fill):
    filled, (problem,) = fill(CANVAS.format("", "", ""), "alee", "101 ")
    assert filled == CANVAS.format("0", "", "").encode()
    assert "alee and 101 are both row 4" in problem


def test_a_mark_that_was_there_is_kept_or_its_change_reported(fill):
    filled, (problem,) = fill(CANVAS.format("1.00", "2.50", "EX"), "alee", "bchen")
    assert filled == CANVAS.format("2.5", "2.5", "EX").encode()
    assert "had '1.00' for alee" in problem


def test_another_maximum_is_reported(fill):
    (problem,) = fill(CANVAS.format("", "", ""), "cdiaz", column="homework 20")[1]
    assert "out of 10.00, but the worksheet is out of 2.5" in problem


@pytest.mark.parametrize(
    ("book", "column", "filled"),
    [
        (
            "Student,ID\nPoints Possible,\nAnn,ann\n\nBo",
            'A, "b"',
            'Student,ID,"A, ""b"""\nPoints Possible,,2.5\nAnn,ann,2.5\n\nBo,,',
        ),
        ("Login;Quiz\nann;1,5\n", "=A1", "Login;Quiz;'=A1\nann;1,5;2,5\n"),
        ("sep=;\nLogin;Quiz\nann;1.5\n", "New", "sep=;\nLogin;Quiz;New\nann;1.5;2.5\n"),
        (
            "Class list\nQuiz\tUsername\n\tann\n",
            "New",
            "Class list\nQuiz\tUsername\tNew\n\tann\t2.5\n",
        ),
        ("Login\nann\nbo\n", "New", "Login,New\nann,2.5\nbo,\n"),
    ],
)
def test_a_missing_column_is_added(fill, book, column, filled):
    assert fill(book, "ann", column=column) == (filled.encode(), [])


def test_a_percentage_is_never_filled_with_points(fill):
    filled, (problem,) = fill("ID,Homework 2 (Percentage)\nann,-\n", "ann")
    assert filled == b"ID,Homework 2 (Percentage),Homework 2\nann,-,2.5\n"
    assert "whole heading" in problem


@pytest.mark.parametrize(
    ("book", "column", "cause"),
    [
        ("ID,Homework 2 (1),Homework 2 (2)\nann,,\n", None, "whole heading"),
        (CANVAS, "SIS User ID", "who the students are"),
        (CANVAS, "Current Score", "works this column out"),
        ("Random number quiz,Total\nann,1\n", None, "No column says who"),
        (b"PK\x03\x04", None, "workbook"),
        ("", None, "empty"),
        ("ID,Café crème\nann,é\n".encode("cp1252"), "作业", "encoding has no"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused(fill, book, column, cause):
    with pytest.raises(sw.SlotError, match=f"book.csv: .*{cause}"):
        fill(book, "ann", column=column)
    assert not Path("out.csv").exists()


def test_the_export_is_never_overwritten(fill):
    fill(book := "ID,x\nann,\n", "ann")
    with pytest.raises(sw.SlotError, match="another name"):
        sw.load_worksheet("sheet.toml").mark("in").fill_gradebook("book.csv", "in/../book.csv")
    assert Path("book.csv").read_text() == book


def test_a_mac_roman_gradebook_keeps_the_encoding_that_it_was_read_in(fill):
    book = "Student,Homework 2\rRenée Müller,{}\rZoë Françoise,\r"
    filled = fill(book.format("").encode("mac-roman"), "Renée Müller")
    assert filled == (book.format("2.5").encode("mac-roman"), [])


def test_a_plain_ascii_gradebook_can_take_any_heading(fill):
    assert fill("ID,x\nann,\n", "ann", column="作业")[0] == "ID,x,作业\nann,,2.5\n".encode()
