import copy
import random
from collections import defaultdict
from functools import cache

import pytest

import slotwidget as sw
from benchmarks.mancala import openings, winner
from slotwidget.mancala import opponents
from slotwidget.mancala.board import Rules

VARIANTS = [Rules(capture, both) for capture in (False, True) for both in (False, True)]


def test_the_worked_opening():
    game = sw.Mancala()
    assert [str(sowing) for sowing in game.move("e")] == [
        "You sow E.",
        "The computer sows C and earns another move.",
        "The computer sows A.",
    ]
    assert (game.board, game.turn) == ((4, 4, 4, 3, 0, 4, 1, 4, 3, 3, 0, 4, 0, 2), 2)


def test_the_worked_ending():
    game = sw.Mancala("00000102222220")
    game.move("F")
    assert (game.over, game.scores, game.result) == (True, (1, 12), "Computer wins!")


@pytest.mark.parametrize(
    ("board", "rules", "after", "captured"),
    [
        ("10000101111410", {}, "00000151111010", 5),
        ("10000101111010", {}, "01000101111010", 0),
        ("10000101111010", {"empty_capture": True}, "00000111111010", 1),
        ("9,1,1,1,1,9,0,0,0,0,0,0,1,0", {}, "10,2,1,1,1,0,1,1,1,1,1,1,2,0", 0),
        (
            "9,1,1,1,1,9,0,0,0,0,0,0,1,0",
            {"sow_both_stores": True},
            "10,1,1,1,1,0,1,1,1,1,1,1,2,1",
            0,
        ),
    ],
)
def test_captures_and_the_two_switches(board, rules, after, captured):
    first = sw.Mancala(board, **rules).move("F" if "," in board else "A")[0]
    assert (first.board, first.captured) == (sw.Mancala(after).board, captured)


@pytest.mark.parametrize(
    ("board", "result"), [("00000051000003", "You win!"), ("11000000000002", "It is a draw.")]
)
def test_a_finished_board_is_scored_at_once(board, result):
    game = sw.Mancala(board)
    assert (game.over, game.result, sum(game.scores)) == (True, result, sum(map(int, board)))


def test_undo_and_exit_are_refused_during_an_extra_move():
    game = sw.Mancala()
    with pytest.raises(sw.SlotError, match="nothing to undo"):
        game.undo()
    game.move("d")
    for refused in (game.undo, game.quit):
        with pytest.raises(sw.SlotError, match="during an extra move"):
            refused()
    with pytest.raises(sw.SlotError, match="Hole D is empty"):
        game.move("D")
    game.move("a")
    game.undo()
    assert (game.board, game.turn) == (sw.Mancala().board, 1)


@pytest.mark.parametrize("hole", ["g", "", "ab", 0, None])
def test_anything_but_a_hole_is_refused(hole):
    with pytest.raises(sw.SlotError, match="A to F"):
        sw.Mancala().move(hole)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("333", "3 numbers, and needs 14"),
        ("3333330333333x", "Number 14 of the board must be a whole number, not 'x'"),
        ([-1] + [3] * 13, "at least 0"),
        ([99] * 14, "at most 500 seeds"),
        (33333303333330, "in quotes"),
    ],
)
def test_a_malformed_board(board, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.Mancala(board)


@pytest.mark.parametrize("seed", range(60))
def test_seeds_are_conserved_and_undo_restores_each_turn(seed):
    rng = random.Random(seed)
    start = [rng.choice([0, 1, 2, 3, 4, 15]) for _ in range(14)]
    game = sw.Mancala(start, **rng.choice(VARIANTS)._asdict())
    turns, mid_turn = [], False
    while not game.over:
        if not mid_turn:
            turns.append((game.board, game.turn, game.moves))
        sowings = game.move(rng.choice(game.moves))
        mid_turn = sowings[-1].player == "human"
        assert {sum(sowing.board) for sowing in sowings} == {sum(start)}
    assert sum(game.scores) == sum(start)
    game = copy.deepcopy(game)
    for earlier in reversed(turns):
        game.undo()
        assert (game.board, game.turn, game.moves) == earlier


def test_interrupting_the_computer_takes_the_move_back(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(opponents.LEVELS, "easy", interrupted)
    game = sw.Mancala()
    with pytest.raises(KeyboardInterrupt):
        game.move("a")
    assert (game.board, len(game.moves)) == (sw.Mancala().board, 6)


@cache
def minimax(board, rules):
    """The mover's margin, with the rules written out afresh and nothing pruned."""
    n = len(board) // 2 - 1
    if not any(board[:n]) or not any(board[n + 1 : -1]):
        return sum(board[: n + 1]) - sum(board[n + 1 :])
    return max(margin_after(board, hole, rules) for hole in range(n) if board[hole])


def margin_after(board, at, rules):
    n, board = len(board) // 2 - 1, list(board)
    hand, board[at] = board[at], 0
    while hand:
        at = (at + 1) % len(board)
        if at != 2 * n + 1 or rules.sow_both_stores:
            board[at], hand = board[at] + 1, hand - 1
    if at < n and board[at] == 1 and (rules.empty_capture or board[2 * n - at]):
        board[n] += board[at] + board[2 * n - at]
        board[at] = board[2 * n - at] = 0
    banked, board[n], board[-1] = board[n] - board[-1], 0, 0
    if at == n:
        return banked + minimax(tuple(board), rules)
    return banked - minimax(tuple(board[n + 1 :] + board[: n + 1]), rules)


@pytest.mark.parametrize("seed", range(80))
def test_the_solver_equals_plain_minimax(seed):
    rng = random.Random(seed)
    holes, rules = rng.randint(1, 4), rng.choice(VARIANTS)
    board = tuple(rng.randint(0, 8 // holes) for _ in range(2 * holes + 2))
    assert sw.solve_mancala(board, **rules._asdict()) == minimax(board, rules)


@pytest.mark.parametrize("seed", range(12))
def test_hard_plays_an_ending_perfectly(seed):
    rng, board = random.Random(seed), [1, 0, 0, 0, 0, 0, 5, 1, 0, 0, 0, 0, 0, 9]
    for place in rng.choices([*range(6), *range(7, 13)], k=9):
        board[place] += 1
    board, rules = tuple(board), rng.choice(VARIANTS)
    assert margin_after(board, opponents.hard(board, rules), rules) == minimax(board, rules)


@pytest.mark.parametrize(
    ("holes", "seeds", "margins"), [(6, 1, (2, 2)), (6, 2, (6, 10)), (4, 3, (6, 8)), (5, 3, (6, 8))]
)
def test_perfect_play(holes, seeds, margins):
    """The second margins are from Irving, Donkers and Uiterwijk, Solving Kalah (2000)."""
    board = ([seeds] * holes + [0]) * 2
    assert (sw.solve_mancala(board), sw.solve_mancala(board, empty_capture=True)) == margins


def test_the_solver_refuses_what_is_beyond_its_budget():
    with pytest.raises(sw.SlotError, match="48 seeds.*beyond the solver's budget"):
        sw.solve_mancala("44444404444440")


def test_hard_is_repeatable():
    assert sw.Mancala(level="hard").move("a") == sw.Mancala(level="Hard").move("a")


def test_medium_beats_easy_from_varied_openings():
    turns, sides = defaultdict(list), [("medium", "easy"), ("easy", "medium")]
    winners = [winner(board, *pair, turns) for board in openings() for pair in sides]
    assert len(winners) == 100
    assert winners.count("medium") >= 80
