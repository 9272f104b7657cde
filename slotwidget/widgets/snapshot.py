"""What the browser is told about a game. js/src/slot/protocol.ts gives the shape.

A snapshot is bounded in size however long the game, and holds all that a new view needs. Amounts
are sent as text, since JavaScript would round a large one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from slotwidget.common.wording import counted
from slotwidget.machine.follow_ups import follow_up_name
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.play.instructions import some_reels
from slotwidget.play.moves import Event, Move
from slotwidget.play.report import summary_line
from slotwidget.widgets.bridge import Json
from slotwidget.widgets.ledger import Ledger

_MARGIN = 2  # symbols beyond the window at each end, which show as a reel slides
_EVENTS_IN_LOG = 20
_ACTIONS = ("pull", "nudge", "respin", "undo", "add_chips", "exit")


def amount(number: int) -> str:
    """A count as the widget prints it: 2000, but 12,000."""
    return f"{number:,}" if number >= 10_000 else str(number)


def graph_span(pulls: int) -> int:
    """The graph's width in pulls. It grows in steps, so that the axes mostly stand still."""
    spans: Iterator[int] = (step * 10**power for power in count(1) for step in (5, 10, 20))
    return next(span for span in spans if span >= pulls)


class Snapshots:
    """Takes the snapshots of one widget, each knowing what happened since the one before."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._games_seen = 0
        self._events_seen = 0
        self.ledger = Ledger()

    def take(self, game: Game, display: Iterable[str], notices: Sequence[str]) -> Json:
        """The game as it stands."""
        if game is not self._game:
            self._game, self.ledger, self._events_seen = game, Ledger(), 0
            self._games_seen += 1
        news = game._journal[self._events_seen :]
        self._events_seen += len(news)
        self.ledger.follow(game._history)

        now, summary = game._history.now, game.summary()
        paid = now.move if now.move and now.move.cost else None
        pulls, balances = self.ledger.points()
        return {
            "game": self._games_seen,
            "chips": amount(now.chips),
            "pulls": amount(now.pulls),
            "wins": amount(now.wins),
            "losses": amount(now.losses),
            "maxPulls": game.max_pulls and amount(game.max_pulls),
            "seed": str(game.seed),
            "mostBet": str(game._most_bet),
            "columns": _columns(game),
            "spins": paid.kind if paid and [event.kind for event in news] == ["move"] else None,
            "moved": list(paid.reels) if paid else [],
            "prizes": [
                {"rule": win.rule, "line": win.line, "cells": list(map(list, win.cells))}
                for win in (paid._wins if paid else ())
            ],
            "seen": [self.ledger.prizes_seen[rule] for rule in range(len(game.machine.rules))],
            "toppedUp": self.ledger.top_ups > 0,
            "bet": str(now.bet),
            "refusals": {name: game._refusal(name) for name in _ACTIONS},
            "message": _message(game, news),
            "fresh": not now.pulls and not paid,
            "over": game.over,
            "summary": summary_line(summary, game.machine)
            if game.over and "summary" in display
            else None,
            "notices": list(notices),
            "log": game._report(set(display) - {"summary"}, _EVENTS_IN_LOG),
            "graph": {"pulls": pulls, "chips": balances, "span": graph_span(now.pulls)},
        }


def _columns(game: Game) -> list[list[str]]:
    rows = game.machine._offsets
    offsets = range(rows.start - _MARGIN, rows.stop + _MARGIN)
    pairs = zip(game.machine.reels, game.stops, strict=True)
    return [list(reel._symbols_at(stop, offsets)) for reel, stop in pairs]


def _message(game: Game, news: Sequence[Event]) -> Json:
    machine, move = game.machine, game._history.now.move
    moves = [event.position.move for event in news if event.kind == "move"]
    if game._quit:
        return {"headline": "Game over", "detail": "Thanks for playing.", "won": False}
    won = False
    if game._journal and game._journal[-1].kind == "undo":
        headline = "Move taken back"
    elif len(moves) > 1 and all(each and each.kind == "pull" for each in moves):
        net = sum(each.prize - each.cost for each in moves if each)
        result = f"{'up' if net > 0 else 'down'} {machine._amount(abs(net))}" if net else "level"
        headline, won = f"{counted(len(moves), 'pull')}: {result}", net > 0
    elif move:
        headline, won = _outcome(move, machine), move.prize > 0
    else:
        headline = "Ready to play"
    return {"headline": headline, "detail": _what_next(game), "won": won}


def _outcome(move: Move, machine: Machine) -> str:
    if move.kind == "add_chips":
        return f"{machine._amount(move.added)} added"
    if move.kind == "set_chips":
        return f"Balance set to {move.chips:,}"
    result = f"You win {machine._amount(move.prize)}!" if move.prize else "No win"
    return (
        result
        if move.kind == "pull"
        else f"{follow_up_name(move.kind, move.reels)}: {result[0].lower()}{result[1:]}"
    )


def _what_next(game: Game) -> str:
    machine, no_pull = game.machine, game._refusal("pull")
    if game._can_follow_up:
        cost = machine._amount(machine.stake * game._history.now.bet)
        start = "That was the last pull. Exit" if no_pull else "Pull"
        return f"{start}, or move {some_reels(machine)} for {cost}."
    if no_pull:
        return no_pull
    if machine._chooses_bet:
        return "Choose your bet and pull."
    return f"Pull for {machine._amount(machine.stake)}."
