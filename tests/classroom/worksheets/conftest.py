import json
from pathlib import Path

import pytest

import slotwidget as sw


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def samples():
    return Path(__file__).parents[2] / "samples"


@pytest.fixture
def make_sheet():
    """Writes and loads a worksheet. A question is its `ask`, or all its keys."""

    def lines(keys):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())

    def make(*questions, **keys):
        top = lines({"format": 1, "title": "Homework 2", "machine": "classic"} | keys)
        tables = (lines({"ask": each} if isinstance(each, str) else each) for each in questions)
        Path("sheet.toml").write_text("[[question]]\n".join([top, *tables]), encoding="utf-8")
        return sw.load_worksheet("sheet.toml")

    return make
