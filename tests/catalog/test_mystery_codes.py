"""What a code means, without the pandas of an answer key, so that Pyodide can check it too."""

import slotwidget as sw
from slotwidget.catalog.mysteries import new_code, rigging_of


def test_a_code_keeps_its_rigging_and_its_pulls():
    assert new_code(sw.classic(), "a secret", "student 1") == "NJMSV-BHXJN"
    puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    assert (rigging_of(puzzle).reel, rigging_of(puzzle).symbol) == (2, "ORANGE")
    game = sw.Game(puzzle, seed=4, chips=500)
    game.play(200)
    assert game.chips == 922
