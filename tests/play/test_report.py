import pytest

import slotwidget as sw


@pytest.fixture
def game():
    game = sw.Game(sw.Machine([{"A": 2}, ["Bb"]], "A - pays 3", nudge=True), chips=5)
    game.pull()
    game.nudge([1])
    game.undo()
    game.quit()
    return game


def test_summary_comes_only_at_the_end(game):
    assert game.report() == "Summary: 1 pull, 1 win, 0 losses, 7 chips left, 1 undo."
    assert sw.Game(sw.classic()).report() == ""


def test_reels(game):
    assert game.report("reels") == "Reel 1: A ×2\nReel 2: Bb"


def test_lines(game):
    paid = ["  A   Bb", "  You win 3 chips."]
    assert game.report(["Lines"]).splitlines() == [
        *["Opening window", "  A   Bb"],
        *["Pull 1", *paid, "Nudge reel 2", *paid, "Undo"],
    ]


def test_transcript(game):
    assert game.report("transcript").splitlines() == [
        "You have 5 chips. Pull, nudge or exit? Pull 1",
        "  You win 3 chips.",
        "You have 7 chips. Pull, nudge or exit? Nudge reel 2",
        "  You win 3 chips.",
        "You have 9 chips. Pull or exit? Undo",
        "You have 7 chips. Pull, nudge or exit? Exit",
    ]


def test_a_misspelt_level(game):
    with pytest.raises(sw.SlotError, match="Did you mean 'lines'"):
        game.report("summary, line")
