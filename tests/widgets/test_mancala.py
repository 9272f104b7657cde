import gc
import weakref

import ipywidgets
import pytest

import slotwidget as sw


def test_the_players_sowing_is_sent_before_the_computer_thinks(view):
    w, headlines = sw.MancalaWidget(), []
    browser = view(w)
    w.observe(lambda _: headlines.append(browser.snapshot["headline"]), "board")
    browser.send("move", hole="E")
    assert headlines == ["The computer is thinking…", "Your move"]
    assert [each["places"] for each in browser.snapshot["sowings"]] == [
        [10, 11, 12, 13],
        [12, 13, 0, 1, 2],
    ]
    browser.send("undo")
    assert (browser.snapshot["sowings"], w.board) == ([], sw.Mancala().board)


def test_a_broken_observer_does_not_leave_the_computer_to_move(view):
    w = sw.MancalaWidget()
    w.observe(lambda _: 1 / 0, "board")
    assert "ZeroDivisionError" in view(w).send("move", hole="E")["error"]
    assert w.game.turn == 2


def test_traits_start_a_new_game_only_when_they_change():
    w = sw.MancalaWidget("11111101111110")
    level = ipywidgets.Dropdown(options=["easy", "medium"])
    ipywidgets.link((level, "value"), (w, "level"))
    w.game.move("a")
    game = w.game
    w.configure(level="easy", board=w.board, animate=False)
    assert w.game is game
    level.value = "medium"
    assert (w.game.level, w.board) == ("medium", (1, 1, 1, 1, 1, 1, 0) * 2)
    with pytest.raises(sw.SlotError, match="needs 14"):
        w.configure(level="easy", board="1")
    with pytest.raises(sw.SlotError, match="Did you mean 'level'"):
        sw.MancalaWidget(levl="hard")
    assert w.level == "medium"


def test_it_shows_itself_without_a_kernel_and_is_freed_once_closed():
    w = sw.MancalaWidget("00000051000003")
    shown, _ = w._repr_mimebundle_()
    assert shown["text/plain"] == "<MancalaWidget 0,0,0,0,0,0,5,0,0,0,0,0,0,4: You win!>"
    assert "Store" in shown["text/html"]
    reference = weakref.ref(w)
    w.close()
    del w
    gc.collect()
    assert reference() is None
