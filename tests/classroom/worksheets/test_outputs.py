"""No output replaces one of its inputs, and a write that fails leaves the old file whole."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main


@pytest.fixture
def sheet(make_sheet):
    sw.save_machine("classic", "machine.toml")
    sheet = make_sheet("P(win)", machine="machine.toml")
    Path("in").mkdir()
    sheet.paper("ann").hand_in(["43/216"], "in/ann.json")
    shutil.make_archive("in", "zip", "in")
    Path("book.csv").write_text("Login,Quiz\nann,\n")
    return sheet


def every_file():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def mark_into(output, place="in"):
    command = ["mark", "sheet.toml", place, "--gradebook", "book.csv", "-o", output]
    return CliRunner().invoke(main, command)


@pytest.mark.parametrize(
    ("place", "output"),
    [
        *[("in", name) for name in ("sheet.toml", "machine.toml", "book.csv", "in/ann.json")],
        *[("in", name) for name in ("in/scan.pdf", "in/damaged.zip", "link.csv")],
        ("in.zip", "in.zip"),
        ("in/ann.json", "in/../in/ann.json"),
    ],
)
@pytest.mark.filterwarnings("ignore:.* with the hand-ins")
def test_a_filled_gradebook_replaces_no_input(sheet, place, output):
    Path("in/scan.pdf").write_text("%PDF")
    Path("in/damaged.zip").write_text("PK")
    os.link("sheet.toml", "link.csv")
    before = every_file()
    with pytest.raises(sw.SlotError, match="another name"):
        sheet.mark(place).fill_gradebook("book.csv", output)
    result = mark_into(output, place)
    assert (result.exit_code, "another name" in result.stderr) == (2, True)
    assert every_file() == before


@pytest.mark.parametrize("name", ["sheet.toml", "machine.toml"])
def test_nothing_made_from_a_worksheet_replaces_its_files(sheet, monkeypatch, name):
    os.link(name, "page.html")
    monkeypatch.chdir("in")
    before = Path("..", name).read_bytes()
    for write in (
        lambda: sheet.save_student_copy(f"../{name}"),
        lambda: sheet.paper("ann").hand_in([""], f"../{name}"),
        lambda: sw.save_page(sheet, "../page.html"),
    ):
        with pytest.raises(sw.SlotError, match="another name"):
            write()
    assert Path("..", name).read_bytes() == before


def test_a_page_does_not_replace_its_machine():
    sw.save_machine("classic", "mine.html")
    result = CliRunner().invoke(main, ["page", "mine.html"])
    assert (result.exit_code, "another name" in result.stderr) == (2, True)
    assert sw.load_machine("mine.html") == sw.classic()


def test_a_worksheet_is_equal_wherever_it_was_loaded_from(sheet):
    shutil.copy("sheet.toml", "copy.toml")
    assert {sheet} == {sw.load_worksheet("copy.toml")}


def test_a_filled_gradebook_among_the_hand_ins_can_be_filled_again(sheet):
    assert [mark_into("in/filled.csv").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("mishap", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_gradebook(sheet, monkeypatch, mishap):
    def fail(descriptor):
        raise mishap

    Path("filled.csv").write_text("last week's")
    before = every_file()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((sw.SlotError, KeyboardInterrupt)):
        sheet.mark("in").fill_gradebook("book.csv", "filled.csv")
    assert every_file() == before


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(sheet):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        sheet.mark("in").fill_gradebook("book.csv", "pipe")
        assert pipe.read() == "Login,Quiz,Homework 2\nann,,1\n"
