"""What a view is told about a game: all that a new one needs, bounded however long the game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted, listed
from slotwidget.machine.machine import Machine, chooses_bet, is_free
from slotwidget.machine.phrases import amount, follow_up_name
from slotwidget.play.game import Game
from slotwidget.play.instructions import some_reels
from slotwidget.play.journal import Entry
from slotwidget.play.moves import Move, is_spin
from slotwidget.play.report import Report, status, summary_line, winnings
from slotwidget.play.session import Session
from slotwidget.play.state import GameState
from slotwidget.screens.slot.coach import coaching
from slotwidget.screens.slot.ledger import Ledger
from slotwidget.screens.slot.protocol import Message, Snapshot
from slotwidget.screens.slot.reel_views import free_spins_of, reel_view, ways_in_words

_ENTRIES_IN_LOG = 20
_ACTIONS = ("pull", "nudge", "respin", "undo", "add_chips", "exit")


def _figure(number: int) -> str:
    """A count as the widget prints it: 2000, but 12,000."""
    return f"{number:,}" if number >= 10_000 else str(number)


def graph_span(pulls: int) -> int:
    """The graph's width in pulls. It grows in steps, so that the axes mostly stand still."""
    spans: Iterator[int] = (step * 10**power for power in count(1) for step in (5, 10, 20))
    return next(span for span in spans if span >= pulls)


class Snapshots:
    """Takes the snapshots of one widget, each knowing what happened since the one before."""

    ledger: Ledger
    _games_seen = 0

    def take(
        self,
        session: Session,
        revision: int,
        described: int,
        switches: Mapping[str, bool],
        question: str,
    ) -> Snapshot:
        """The game as it stands."""
        game, display = state_of(session.game), set(session.options.display)
        if not self._games_seen or game is not self.ledger.game:
            self.ledger, self._games_seen = Ledger(game), self._games_seen + 1
        now, news = game.now, self.ledger.catch_up()
        move = game.move_to(now) if now.action else None
        spun = move if now.is_spin else None
        is_news = [entry.kind for entry in news] == ["move"]
        seen = reel_view(game.machine, game.spin, is_paid_for=bool(spun))
        plays_on = spun and spun.free_spins and is_news and switches["animate"]
        pulls, balances = self.ledger.points()
        return {
            "revision": revision,
            "described": described,
            "game": self._games_seen,
            "chips": _figure(now.chips),
            "pulls": _figure(now.pulls),
            "wins": _figure(now.wins),
            "losses": _figure(now.losses),
            "maxPulls": _figure(game.max_pulls) if game.max_pulls else None,
            "seed": None if game.mystery else str(game.seed),
            "mostBet": str(game.most_bet),
            **seen,
            "spins": spun.kind if spun and is_news else None,
            "moved": spun.reels if spun else (),
            "freeSpins": free_spins_of(game.machine, spun, game.spin)
            if spun and plays_on
            else None,
            "seen": [self.ledger.prizes_seen[rule] for rule in range(len(game.machine.rules))],
            "symbolsSeen": [
                self.ledger.symbols_seen[each]
                for each in game.machine.symbols * is_free(game.machine)
            ],
            "question": question,
            "toppedUp": self.ledger.top_ups > 0,
            "bet": str(now.bet),
            "refusals": {name: game.refusal(name) for name in _ACTIONS},
            "message": _message(game, move, news),
            "fresh": not now.pulls and not spun,
            "over": game.over,
            "summary": summary_line(game) if game.over and "summary" in display else None,
            "wayBack": _standing(session.way_back[1]) if session.way_back else None,
            "notices": list(session.notices),
            "log": Report(game, display - {"summary"}).lines(_ENTRIES_IN_LOG),
            "graph": {"pulls": pulls, "chips": balances, "span": graph_span(now.pulls)},
            "animate": switches["animate"],
            "coach": coaching(game, now.bet)
            if switches["coach"] and not is_free(game.machine)
            else None,
        }


def _standing(game: Game) -> str:
    return f"{game.machine.name}, {status(state_of(game)).removesuffix(', over')}"


def _message(game: GameState, move: Move | None, news: Sequence[Entry]) -> Message:
    machine, moves = game.machine, [entry for entry in news if entry.kind == "move"]
    if game.has_quit:
        return {"headline": "Game over", "detail": "Thanks for playing.", "won": False}
    won, detail = False, _what_next(game)
    if game.now.kind == "undo":
        headline = "Move taken back"
    elif len(moves) > 1 and all(each.action == "pull" for each in moves):
        net = sum(each.amount - each.bet * machine.stake for each in moves)
        result = f"{'up' if net > 0 else 'down'} {amount(machine, abs(net))}" if net else "level"
        headline = counted(len(moves), "pull") + f": {result}" * (not is_free(machine))
        won = net > 0
    elif move:
        headline, won = _headline(move, machine), move.prize > 0
        if is_spin(move) and not (move.free_spins or game.over):
            detail = ways_in_words(machine, game.spin) or detail
    else:
        headline = "Ready to play"
    return {"headline": headline, "detail": detail, "won": won}


def _headline(move: Move, machine: Machine) -> str:
    if move.kind == "add_chips":
        return f"{amount(machine, move.added)} added"
    if move.kind == "set_chips":
        return f"Balance set to {move.chips:,}"
    if is_free(machine):
        return listed(move.window[machine.rows // 2])
    no_win = "No win" + f" in {counted(len(move.free_spins), 'free spin')}" * bool(move.free_spins)
    result = f"You win {winnings(machine, move)}!" if move.prize else no_win
    if move.kind == "pull":
        return result
    return f"{follow_up_name(move.kind, move.reels)}: {result[0].lower()}{result[1:]}"


def _what_next(game: GameState) -> str:
    machine, no_pull = game.machine, game.refusal("pull")
    if game.can_follow_up:
        cost = amount(machine, machine.stake * game.now.bet)
        start = "That was the last pull. Exit" if no_pull else "Pull"
        return f"{start}, or move {some_reels(machine)} for {cost}."
    if no_pull:
        return no_pull
    if is_free(machine):
        return "Pull again." if game.now.pulls else "Pull to start."
    if chooses_bet(machine):
        return "Choose your bet and pull."
    return f"Pull for {amount(machine, machine.stake)}."
