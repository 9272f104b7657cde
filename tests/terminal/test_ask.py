import json

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main


def ask(*arguments):
    return CliRunner().invoke(main, ["ask", *arguments])


def test_the_read_back_the_answer_and_every_step_are_printed():
    question = "P(reel 1 is Bell | win)"
    words = " ".join(ask("classic", question).stdout.split())
    assert words.startswith("Classic bandit. What is the chance that reel 1 is BELL")
    assert f"{question} = 2/43" in words
    for number, step in enumerate(sw.ask("classic", question).working.splitlines(), start=1):
        assert f"{number}. {step}" in words


def test_design_flags_and_names_that_look_like_markup():
    shown = ask("fruit", "reel 1", "--symbols", "[red]a,:smile:,b", "--weights", "3").stdout
    rows = [line.split()[:2] for line in shown.splitlines()]
    assert ["[red]a", "1/3"] in rows
    assert [":smile:", "1/3"] in rows


@pytest.mark.parametrize(
    ("question", "key", "expected"),
    [
        ("P(reel 1 is H)", "value", "1/4"),
        ("E(count(H)) > 1", "value", False),
        ("SD(count(H))", "value", pytest.approx(3**0.5 / 4)),
        ("wait(reel 1 is H)", "exact", False),
        (
            "reel 1, count(H) / 2",
            "distribution",
            [{"value": ["H", "1/2"], "chance": "1/4"}, {"value": ["T", 0], "chance": "3/4"}],
        ),
    ],
)
def test_json_about_a_machine_file(question, key, expected, tmp_path):
    sw.save_machine(sw.coins(1, heads=0.25), path := tmp_path / "coin.toml")
    assert json.loads(ask(str(path), question, "--json").stdout)[key] == expected


def test_an_error_keeps_its_pointer_however_long_the_question():
    question = f"P({'win and ' * 12}reel 1 is Bel)"
    result = ask("classic", question, "--json")
    *_, typed, marks = result.stderr.splitlines()
    assert (result.exit_code, result.stdout, typed.strip()) == (2, "", question)
    assert (marks.index("^"), marks.count("^")) == (typed.index("Bel"), 3)
