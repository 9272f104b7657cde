import json
from pathlib import Path

import pytest
import tomlkit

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


@pytest.fixture
def make_problems():
    """Writes and loads a worksheet of format 2. Each question is a dict of its keys."""

    def make(*questions, **keys):
        top = {"format": 2, "title": "Homework 3"} | keys | {"question": list(questions)}
        Path("problems.toml").write_text(tomlkit.dumps(top), encoding="utf-8")
        return sw.load_worksheet("problems.toml")

    return make


@pytest.fixture
def bag():
    """The keys of a word problem in two parts."""
    return {
        "id": "bag",
        "numbers": {"r": "3..7", "b": "4..9", "who": ["Ann", "Bo"]},
        "where": "r != b",
        "text": "{{who}} takes two balls from a bag of {{r}} red and {{b}} blue.",
        "setup": "bag = {{r}} Red, {{b}} Blue\nhand = draw 2 from bag",
        "part": [
            {"text": "Both red?", "ask": "P(all Red)", "points": 2},
            {"text": "Both blue?", "ask": "P(all Blue)"},
        ],
    }


@pytest.fixture
def coins():
    """The keys of a word problem in one part."""
    return {
        "id": "coins",
        "numbers": {"n": "3..12"},
        "text": "You toss {{n}} coins. What is the chance of just one head?",
        "setup": "toss {{n}} coins",
        "ask": "P(exactly 1 head)",
    }
