import pickle
import random

import pandas as pd
import pytest

import slotwidget as sw
from slotwidget.common.watched import state_of


def test_moves_behave_as_the_tuple_of_their_moment():
    rng, game, made, taken = random.Random(1), sw.Game(sw.classic(), chips=999, seed=1), [], []
    for _ in range(300):
        taken.append((game.moves, tuple(made)))
        if made and rng.random() < 0.2:
            assert game.undo() == made.pop()
        else:
            made.append(game.pull() if rng.random() < 0.9 else game.add_chips(1))
    game.quit()
    for moves, plain in [*taken[::23], (game.moves, tuple(made))]:
        assert [moves[at] for at in range(-len(plain), len(plain))] == [*plain, *plain]
        assert (moves[-3:], moves[::-2], moves[5:2]) == (plain[-3:], plain[::-2], ())
        assert moves == plain == pickle.loads(pickle.dumps(moves))
        assert moves != list(plain)
        assert moves + moves == plain + moves == moves + plain == 2 * moves == plain * 2
        assert (hash(moves), repr(moves), len(moves)) == (hash(plain), repr(plain), len(plain))
        assert pd.DataFrame(moves).equals(pd.DataFrame(plain))
        with pytest.raises(IndexError):
            moves[len(plain)]


def test_the_last_move_is_found_without_reading_the_history():
    game = sw.Game(sw.classic(), chips=999, seed=1)
    game.play(200)
    last = game.pull()
    state_of(game).journal.standing = None
    assert (game.moves[-1], game.moves[-1:], len(game.moves)) == (last, (last,), 201)
