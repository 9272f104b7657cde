import nbformat
import pytest
from click.testing import CliRunner
from nbformat.sign import NotebookNotary

from slotwidget.terminal import lab_command as lab
from slotwidget.terminal.cli import main


@pytest.fixture(autouse=True)
def _own_jupyter(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))


def copy_to(folder):
    result = CliRunner().invoke(main, ["lab", str(folder), "--copy-only"])
    assert result.exit_code == 0, result.output
    return result.output


def edit(path):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My notes"))
    nbformat.write(notebook, path)


def is_trusted(path):
    notary = NotebookNotary()
    try:
        return notary.check_signature(nbformat.read(path, as_version=4))
    finally:
        notary.store.close()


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


def test_worksheets_are_copied_but_never_over_edits(tmp_path):
    copy_to(tmp_path)
    first, second = sorted((tmp_path / "worksheets").iterdir())[:2]
    shipped = second.read_bytes()
    first.write_text("mine")
    second.unlink()
    assert "worksheets: 1 copied" in copy_to(tmp_path)
    assert (first.read_text(), second.read_bytes()) == ("mine", shipped)


@pytest.mark.parametrize(
    ("name", "metadata"),
    [
        ("03-independence", {}),
        ("01-counting", {}),
        ("01-counting", {"slotwidget": {"edition": 2}}),
    ],
)
def test_an_earlier_release_is_left_alone_and_the_new_course_goes_inside(
    tmp_path, monkeypatch, name, metadata
):
    old, new, commands = tmp_path / f"{name}.ipynb", tmp_path / "edition-3", []
    nbformat.write(nbformat.v4.new_notebook(metadata=metadata), old)
    before = old.read_bytes()
    assert "The new lessons are in edition-3" in copy_to(tmp_path)
    assert (old.read_bytes(), {*tmp_path.iterdir()}) == (before, {old, new})
    assert (new / "worksheets" / "01-counting.toml").exists()

    old.unlink()  # the student's new work is still the one that opens
    monkeypatch.setattr(lab, "_run", commands.append)
    CliRunner().invoke(main, ["lab", str(tmp_path)])
    assert [*tmp_path.iterdir()] == [new]
    assert "--LabApp.default_url=/lab/tree/edition-3/00-tour.ipynb" in commands[0]


@pytest.mark.parametrize("damaged", [b"", b"\xff", b"[]", b"{}", b'{"metadata": 1}'])
def test_an_edited_or_damaged_notebook_is_not_called_old(tmp_path, damaged):
    copy_to(tmp_path)
    edit(tmp_path / "00-tour.ipynb")
    (tmp_path / "01-counting.ipynb").write_bytes(damaged)
    assert "earlier release" not in copy_to(tmp_path)


def test_fresh_copies_are_trusted_and_an_edited_one_never_is(tmp_path):
    copy_to(tmp_path)
    assert {is_trusted(path) for path in tmp_path.glob("*.ipynb")} == {True}
    edit(tmp_path / "00-tour.ipynb")
    copy_to(tmp_path)
    assert not is_trusted(tmp_path / "00-tour.ipynb")


def test_the_course_is_copied_even_if_jupyter_cannot_keep_signatures(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "file" / "inside"))
    assert "Reloading the page may lose a game" in copy_to(tmp_path)
    assert (tmp_path / "00-tour.ipynb").exists()
