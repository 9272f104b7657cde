from click.testing import CliRunner

from slotwidget.terminal import lab
from slotwidget.terminal.cli import main


def test_notebooks_are_copied_but_never_over_edits(tmp_path):
    command = ["lab", str(tmp_path / "my class"), "--copy-only"]
    assert CliRunner().invoke(main, command).exit_code == 0
    tour = tmp_path / "my class" / "00-tour.ipynb"
    assert "SlotWidget" in tour.read_text(encoding="utf-8")
    tour.write_text("mine")
    assert "0 copied" in CliRunner().invoke(main, command).output
    assert tour.read_text() == "mine"


def test_flags_go_to_jupyterlab_and_are_not_taken_for_the_folder(tmp_path, monkeypatch):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "_run", commands.append)
    CliRunner().invoke(main, ["lab", "--no-browser", "--port", "9000"])
    assert commands[0][-3:] == ["--no-browser", "--port", "9000"]
    assert [path.name for path in tmp_path.iterdir()] == ["slotwidget-notebooks"]


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["lab", str(tmp_path / "file" / "inside"), "--copy-only"])
    assert result.exit_code == 1
    assert "Cannot write to" in result.output
