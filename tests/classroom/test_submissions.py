"""Hand-ins, pooled games and evidence are all collected in the same way."""

import shutil
from pathlib import Path

import pytest

import slotwidget as sw
from slotwidget.classroom import submissions
from tests.brute import SAMPLES

NAMES = ["ann/game.json", "bo/files/game.json", "cy/1.json", "cy/2.json", "di.json"]
STUDENTS = ["ann", "bo/files", "cy/1", "cy/2", "di"]
KEY = sw.answer_key("classic", STUDENTS, "a secret")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new_file(name):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def save_games():
    for row, name in enumerate(NAMES):
        game = sw.Game(sw.mystery(sw.classic(), KEY.code[row]), chips=1000, seed=row + 1)
        game.play(100 + row)
        sw.save_game(game, new_file(f"in/{name}"))


def zip_up(folder):
    shutil.make_archive(folder, "zip", folder)
    shutil.rmtree(folder)
    return f"{folder}.zip"


def as_a_folder():
    return "in"


def as_a_zip():
    return zip_up("in")


def as_zips_in_a_folder():
    for student in ("ann", "bo", "cy"):
        zip_up(f"in/{student}")
    return "in"


def as_a_list():
    last = Path("in/di.json").rename("di.json")
    return [zip_up("in"), last]


PACKINGS = pytest.mark.parametrize("pack", [as_a_folder, as_a_zip, as_zips_in_a_folder, as_a_list])


@PACKINGS
def test_games_have_the_same_students_however_they_are_packed(pack):
    save_games()
    place = pack()
    pool = sw.pool_games(place)
    assert (list(pool.games), pool.problems) == (STUDENTS, [])
    marked = sw.mark(KEY, {}, evidence=place)
    assert list(marked.tested) == [100, 101, 102, 103, 104]


@PACKINGS
def test_hand_ins_are_marked_however_they_are_packed(pack):
    sheet = sw.load_worksheet(SAMPLES / "format-1-worksheet.toml")
    for student, name in zip(STUDENTS, NAMES, strict=True):
        sheet.paper(student).hand_in([""] * 10, new_file(f"in/{name}"))
    marks = sheet.mark(pack())
    assert (list(marks.to_frame().student), marks.problems) == (STUDENTS, [])


def test_what_is_no_game_in_a_zip_is_named():
    save_games()
    new_file("in/ed/essay.docx").write_text("?")
    new_file("in/flo.json").write_text("{")
    Path("cut.zip").write_text("PK")
    with pytest.warns(UserWarning, match="4 problems"):
        pool = sw.pool_games([zip_up("in"), "cut.zip", "gone.json"])
    assert list(pool.games) == STUDENTS
    starts = [
        "in.zip/ed/essay.docx: It was not read",
        "in.zip/flo.json: It is damaged",
        "cut.zip: This zip is damaged",
        "gone.json: No such file",
    ]
    for start, problem in zip(starts, pool.problems, strict=True):
        assert problem.startswith(start)


def test_files_of_one_name_go_by_their_paths_even_if_one_is_missing():
    save_games()
    with pytest.warns(UserWarning, match="No such file"):
        pool = sw.pool_games(["in/ann/game.json", "in/ed/game.json"])
    assert list(pool.games) == [str(Path("in/ann/game.json"))]


def test_a_hidden_folder_does_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(submissions, "MOST_ENTRIES", 2)
    for name in "abc":
        new_file(f".venv/{name}").touch()
    sw.save_game(sw.Game(sw.classic()), "ann.json")
    assert list(sw.pool_games(".").games) == ["ann"]
