import json
import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main
from tests.brute import SAMPLES, seed_showing

COMMAND = [sys.executable, "-m", "slotwidget"]


def run(command, answers="", status=0):
    arguments = command.split() if isinstance(command, str) else command
    typed = "".join(f"{answer}\n" for answer in answers.split("|")) if answers else ""
    result = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "\x1b" not in result.output
    return result.output


def in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} does not follow in:\n{text[at:]}"
        at = text.index(part, at) + len(part)


def test_the_classic_dialogue():
    seed = seed_showing(sw.classic(), "CHERRY", "CHERRY", "ORANGE")
    in_order(
        run("play classic --credit 47", f"q|T|0|seven|{seed}|Y||y|N"),
        *("Test or play?", "'q' is not an option", "Seed", "at least 1", "whole number"),
        *("instructions?", "pays 250", "$ 47", "Please answer y (yes) or n (no)"),
        *("\nCHERRY  CHERRY  ORANGE  -- You win $ 5.\n", "$ 51", "Summary: 1 pull, 1 win"),
    )


def test_a_seed_gives_the_pulls_of_a_game():
    game = sw.Game(sw.classic(), seed=9)
    lines = [line for line in run("play classic", "t|9|n" + "|y" * 30).splitlines() if "--" in line]
    assert [tuple(line.split()[:3]) for line in lines] == [game.pull().window[0] for _ in range(30)]


def test_running_out_of_chips_ends_with_the_summary():
    text = run(["play", "classic", "--credit=2", "--paytable=- - - pays 0"], "p|n|y|y|y")
    in_order(text, "-- You lose.", "out of chips", "Summary: 2 pulls, 0 wins, 2 losses, 0 chips")
    assert "Seed" not in text


def test_the_sevens_menu():
    seed = seed_showing(sw.sevens(), "4", "2", "4")
    menu = "1) Play slots\n2) Quit slot machine\n3) Credits"
    in_order(
        run(f"play sevens --seed {seed}", "3|4|1|0|2001|ten|$100|2"),
        *("any 2 alike", f"Player's chips: $2000\n{menu}", "free software", menu, "not an option"),
        *("at least 1", "Bet 2,000 at most", "whole number", "4  2  4  -- You win $ 400."),
        *("Player's chips: $2300", "Summary"),
    )


def test_the_fruit_machine_with_every_flag():
    flags = "--symbols cards --weights 5 --payment 1...5 --shuffle 2 --diagonals --credit 9"
    text = run(
        f"play fruit {flags} --max-pulls 2 --seed 4 --display reels,summary --display transcript",
        "P|n 4|n 1 2 3|n 1,3|r 1|u|respin|2|p|p|x",
    )
    machine = sw.fruit("cards", weights=5, paytable="1...5", shuffle=2, diagonals=True)
    game = sw.Game(machine, chips=9, seed=4)
    exec("g.pull(); g.nudge([0, 2]); g.undo(); g.respin([1]); g.pull(); g.quit()", {"g": game})
    in_order(
        text,
        *(game.report("reels"), "from 1 to 3", "cannot move every reel", "Only one nudge"),
        *("taken back", "Which reels?", "maximum of 2 pulls", game.report("transcript, summary")),
    )


def test_a_machine_file_with_bets_and_names_that_stay_text(tmp_path):
    machine = sw.Machine([["[red]"], [":cat:"]], "- - pays 3", max_bet=4, name="[bold]x")
    sw.save_machine(machine, tmp_path / "m.toml")
    text = run(["play", str(tmp_path / "m.toml")], "p|5|4|p 2")
    in_order(text, "[bold]x", "| [red] | :cat: |", "table limit of 4", "win 12", "win 6")
    assert "[bold]x" in run(["odds", str(tmp_path / "m.toml")])


@pytest.mark.parametrize("command", ["play classic", "play sevens", "play fruit", "mancala"])
def test_the_end_of_input_ends_the_game_with_status_zero(command):
    assert "Traceback" not in run(command)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play clasic", "Did you mean 'classic'"),
        ("play missing.toml", "missing.toml: No such file"),
        ("play fruit --weights 3", "--weights: The number of symbols must be at least 4"),
        ("play fruit --credit x", "--credit: The credit must be a whole number"),
        ("play fruit --display line", "Did you mean 'lines'"),
        ("play sevens --symbols cards", "--symbols: symbols applies to the fruit machine"),
        ("play fruit --sead 1", "No such option"),
        ("odds fruit --paytable 1,2", "--paytable: The payment list has 2 numbers"),
        ("mancala -b 123", "3 numbers, and needs 14"),
        ("mancala --level expert", "not one of"),
    ],
)
def test_a_bad_flag_exits_with_its_cause(command, cause):
    assert cause in run(command, status=2)


def test_odds_for_people_and_for_scripts():
    in_order(run("odds classic --working"), "30/216", "215/108", "favours the player", "36 − 6")
    figures = json.loads(run(["odds", str(SAMPLES / "virtual-reels.toml"), "--json"]))
    assert (figures["rtp"], figures["hit_rate"]) == ("61961/65536", "21683/131072")
    assert (figures["rules"][0]["ways"], figures["distribution"]["5000"]) == (12, "3/65536")


def test_mancala():
    in_order(
        run("mancala", "u|g|e|e|c|x|u|a|U|X"),
        *("Turn 1.", "nothing to undo", "no hole 'g'", "computer sows C and earns", "sows A."),
        "  |       0   4   0   3   3   4       | computer\n"
        "  |  2                             1  |\n"
        "  |       4   4   4   3   0   4       | you\n",
        *("Turn 2.", "Hole E is empty", "extra move (A-F)", "cannot exit", "cannot undo"),
        *("Turn 3.", "Back to turn 2", "Goodbye"),
    )
    in_order(run("mancala -b 00000102222220", "f"), "You 1, the computer 12. Computer wins!")
    assert "Turn" not in run("mancala -b 00000092222000")


def test_python_dash_m_with_a_plain_locale_and_junk_input():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1"}
    assert sw.__version__ in subprocess.check_output([*COMMAND, "--version"], text=True)
    play = [*COMMAND, "play", "fruit", "--symbols=🐱,🐶"]
    printed = subprocess.run(play, input=b"\xff\np\r\n", env=env, capture_output=True, check=True)
    assert (printed.stderr, b"\x1b" in printed.stdout, b"1 pull" in printed.stdout) == (b"", 0, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_on_a_terminal_there_is_colour_and_ctrl_c_leaves_no_traceback(no_color):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "play", "fruit"],
        **dict.fromkeys(("stdin", "stdout"), theirs),
        stderr=subprocess.STDOUT,
        env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)

    def read_until_quiet():
        printed, wait = b"", 30
        with suppress(OSError):  # how Linux says that the other end has closed
            while select.select([ours], [], [], wait)[0] and (more := os.read(ours, 4096)):
                printed, wait = printed + more, 1 if b"exit (x)?" in printed + more else 30
        return printed

    printed = read_until_quiet()
    process.send_signal(signal.SIGINT)
    printed += read_until_quiet()
    assert b"Summary" in printed
    assert process.wait(30) == 130
    assert b"Traceback" not in printed
    assert (b"\x1b[" in printed) == (not no_color)
    os.close(ours)


def test_a_win_says_when_it_includes_the_stake(tmp_path):
    seed = seed_showing(sw.sevens(), "4", "2", "4")
    said = run(f"play sevens --seed {seed}", "1|250")
    assert "You win $ 1000. That includes your stake of $ 250." in said
    sw.save_machine(sw.sevens(), file := tmp_path / "mine.toml")
    said = run(["play", str(file), "--seed", str(seed)], "p 250")
    assert "You win 1,000 chips! That includes your stake of 250 chips." in said
    kept, lost = (
        sw.Game(sw.sevens(returns_stake=each), seed=seed).pull(250) for each in (True, False)
    )
    assert "won 1,000 including the returned stake of 250" in kept._repr_html_()
    assert "stake" not in lost._repr_html_()
