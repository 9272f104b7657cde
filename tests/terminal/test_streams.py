import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from slotwidget.terminal.cli import main

needs_linux = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs sh and /dev/full")


def in_a_shell(command, first=""):
    line = ["sh", "-c", f'{first} "$0" -m slotwidget {command}', sys.executable]
    return subprocess.run(line, capture_output=True, text=True, stdin=subprocess.DEVNULL)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_an_old_encoding_keeps_every_sign(encoding):
    said = CliRunner(charset=encoding).invoke(main, ["odds", "classic", "--working"]).output
    assert "-99.07%" in said
    assert "36 - 6 = 30" in " ".join(said.split())
    assert "?" not in said


@needs_linux
@pytest.mark.parametrize("command", ["play fruit", "mancala"])
def test_closed_input_is_the_end_of_input(command):
    done = in_a_shell(f"{command} <&-")
    assert (done.returncode, done.stderr) == (0, "")


@needs_linux
@pytest.mark.parametrize("command", ["odds classic", "odds classic --json", "play classic", "-h"])
def test_a_full_disk(command):
    done = in_a_shell(f"{command} >/dev/full")
    assert done.returncode == 1
    assert done.stderr.endswith("write the output: No space left on device.\n")
    assert done.stderr.count("\n") == 1


@needs_linux
def test_closed_output():
    assert in_a_shell("odds classic >&-").stderr.startswith("Error: Standard output is closed")


@needs_linux
def test_half_a_notebook_is_not_left_behind(tmp_path):
    done = in_a_shell(
        f"lab '{tmp_path}' --copy-only", first="ulimit -f 1; PYTHONDONTWRITEBYTECODE=1"
    )
    assert "Cannot write to" in done.stderr
    assert not list(tmp_path.iterdir())
