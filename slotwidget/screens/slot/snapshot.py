"""A snapshot of a game: all that a new view needs, bounded in size however long the game."""

from collections.abc import Mapping, Sequence

from slotwidget.common.formatting import scoreboard_count
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted, listed
from slotwidget.machine.dice_words import pull_name, so_many_pulls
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
from slotwidget.screens.slot.reel_views import free_spins_of, reel_view, ways_as_a_sum

_ENTRIES_IN_LOG = 20
_ACTIONS = ("pull", "nudge", "respin", "undo", "add_chips", "exit")


def graph_span(pulls: int) -> int:
    """The graph's width in pulls. It grows in steps, so that the axes mostly stand still."""
    scale = 10
    while 20 * scale < pulls:
        scale *= 10
    return next(span for span in (5 * scale, 10 * scale, 20 * scale) if span >= pulls)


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
        is_another_game = not self._games_seen or game is not self.ledger.game
        if is_another_game:
            self.ledger = Ledger(game)
            self._games_seen += 1
        machine, now = game.machine, game.now
        new_entries = self.ledger.catch_up()
        move = game.move_to(now) if now.action else None
        spun = move if now.is_spin else None
        is_one_new_move = [entry.kind for entry in new_entries] == ["move"]
        free_spins = None
        if spun and spun.free_spins and is_one_new_move and switches["animate"]:
            free_spins = free_spins_of(machine, spun, game.spin)
        counted_symbols = machine.symbols if is_free(machine) else ()
        is_coached = switches["coach"] and not is_free(machine)
        pulls, balances = self.ledger.points()
        return {
            "revision": revision,
            "described": described,
            "game": self._games_seen,
            "chips": scoreboard_count(now.chips),
            "pulls": scoreboard_count(now.pulls),
            "wins": scoreboard_count(now.wins),
            "losses": scoreboard_count(now.losses),
            "maxPulls": scoreboard_count(game.max_pulls) if game.max_pulls else None,
            "seed": None if game.mystery else str(game.seed),
            "mostBet": str(game.most_bet),
            **reel_view(machine, game.spin, is_paid_for=bool(spun)),
            "spins": spun.kind if spun and is_one_new_move else None,
            "moved": spun.reels if spun else (),
            "freeSpins": free_spins,
            "seen": [self.ledger.prizes_seen[rule] for rule in range(len(machine.rules))],
            "symbolsSeen": [self.ledger.symbols_seen[each] for each in counted_symbols],
            "question": question,
            "toppedUp": self.ledger.top_ups > 0,
            "bet": str(now.bet),
            "refusals": {name: game.refusal(name) for name in _ACTIONS},
            "message": _message(game, move, new_entries, is_another_game),
            "fresh": not now.pulls and not spun,
            "over": game.over,
            "summary": summary_line(game) if game.over and "summary" in display else None,
            "wayBack": _title_and_status(session.way_back.game) if session.way_back else None,
            "notices": list(session.notices),
            "log": Report(game, display - {"summary"}).lines(_ENTRIES_IN_LOG),
            "graph": {"pulls": pulls, "chips": balances, "span": graph_span(now.pulls)},
            "animate": switches["animate"],
            "coach": coaching(game, now.bet) if is_coached else None,
        }


def _title_and_status(game: Game) -> str:
    return f"{game.machine.name}, {status(state_of(game)).removesuffix(', over')}"


def _message(
    game: GameState, move: Move | None, new_entries: Sequence[Entry], is_another_game: bool
) -> Message:
    machine = game.machine
    pulls = [entry for entry in new_entries if (entry.kind, entry.action) == ("move", "pull")]
    if game.has_quit:
        return {"headline": "Game over", "detail": "Thanks for playing.", "won": False}
    won, detail = False, _what_next(game)
    if is_another_game and game.now.pulls:
        headline = f"Carrying on after {so_many_pulls(machine, game.now.pulls)}"
    elif game.now.kind == "undo" and not is_another_game:
        headline = "Move taken back"
    elif len(pulls) == len(new_entries) > 1:
        net = sum(each.amount - each.bet * machine.stake for each in pulls)
        headline = so_many_pulls(machine, len(pulls))
        if not is_free(machine):
            headline += f": {_up_or_down(machine, net)}"
        won = net > 0
    elif move:
        headline, won = _headline(move, machine), move.prize > 0
        if is_spin(move) and not (move.free_spins or game.over):
            detail = ways_as_a_sum(machine, game.spin, move.bet) or detail
    else:
        headline = "Ready to play"
    return {"headline": headline, "detail": detail, "won": won}


def _up_or_down(machine: Machine, net: int) -> str:
    """'up 5 chips', 'down 5 chips' or 'level'."""
    if net == 0:
        return "level"
    direction = "up" if net > 0 else "down"
    return f"{direction} {amount(machine, abs(net))}"


def _headline(move: Move, machine: Machine) -> str:
    if move.kind == "add_chips":
        return f"{amount(machine, move.added)} added"
    if move.kind == "set_chips":
        return f"Balance set to {move.chips:,}"
    if is_free(machine):
        return listed(move.window[machine.rows // 2])
    if move.prize:
        result = f"You win {winnings(machine, move)}!"
    elif move.free_spins:
        result = f"No win in {counted(len(move.free_spins), 'free spin')}"
    else:
        result = "No win"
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
        verb = pull_name(machine).capitalize()
        return f"{verb} again." if game.now.pulls else f"{verb} to start."
    if chooses_bet(machine):
        return "Choose your bet and pull."
    return f"Pull for {amount(machine, machine.stake)}."
