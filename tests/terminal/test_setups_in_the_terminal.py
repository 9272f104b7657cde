import json

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main

BAG = "bag = 3 Rosé, 5 Blue\nhand = draw 2 from bag\n"


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments])


def value(*arguments):
    return json.loads(run("ask", *arguments, "--json").stdout)["value"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["roll 4 dice; P(at least one six)"], "671/1296"),
        (["roll 2 dice", "P(sum(dice) = 7)"], "1/6"),
        (["P(A) = 1/3", "P(not A)"], "2/3"),
        (["X ~ 0: 0.5, 2: 0.5", "E(X)"], "1"),
        (["draw from 1..4", "P(even)"], "1/2"),
        (["52C5"], "2598960"),
        ([f"# {'long ' * 200}\nroll a die; P(die is 6)"], "1/6"),
    ],
)
def test_text(arguments, expected):
    assert value(*arguments) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_with_its_own_question_or_another(encoding, tmp_path):
    path = tmp_path / "my bag.txt"
    path.write_text(f"{BAG}P(all Rosé)\n", encoding=encoding, newline="\r\n")
    assert value(path) == "3/28"
    assert value(path, "P(no Rosé)") == "5/14"


def test_a_machine_file_may_have_any_name(tmp_path):
    sw.save_machine(sw.coins(1, heads=0.25), tmp_path / "coin.toml")
    assert value((tmp_path / "coin.toml").rename(tmp_path / "coin"), "P(reel 1 is H)") == "1/4"


def test_cautions_are_printed():
    assert "Caution: Nothing in 6 >= 1 is random" in run("ask", "roll 2 dice; P(6 >= 1)").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "classic"], "Missing argument 'QUESTION'"),
        (["ask", "clasic", "P(win)"], "neither a file nor a machine"),
        (["ask", "no such file.txt"], "No such file"),
        (["ask", "roll 2 dice"], "The last line must be a question"),
        (["ask", "roll 2 dice; draw 2 from bog", "P(1)"], "Line 2"),
        (["ask", "roll 2 dice", "P(1)", "--weights", "3"], "--weights changes a machine"),
        (["page", "dice", "--setup", "roll 2 dice"], "--setup is for the ask page"),
        (["page", "ask", "--seed", "3"], "seed"),
    ],
)
def test_refusals(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_ask_page_opens_on_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("roll 2 d20\nE(max(dice))")
    assert run("page", "ask", "--setup", "two.txt").exit_code == 0
    page = (tmp_path / "ask.html").read_text(encoding="utf-8")
    assert '"setup":"roll 2 d20","question":"E(max(dice))"' in page
