"""The three ways that a slot game is talked through. Every rule is the Game's own."""

import re
import string
import sys
from collections.abc import Sequence

from rich.cells import cell_len

from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted, listed
from slotwidget.machine.features import covered_reels
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet, is_free, scorer_of
from slotwidget.machine.phrases import amount, stake_included, ways_won
from slotwidget.machine.spin import Spin
from slotwidget.play.free_spin_steps import free_spin_steps
from slotwidget.play.game import Game
from slotwidget.play.instructions import all_notes, how_to_play
from slotwidget.play.moves import Move
from slotwidget.play.report import before_prompt
from slotwidget.terminal.console import Terminal, key_for

_YES_OR_NO = {"y": "yes", "n": "no"}
_MENU = {"1": "Play slots", "2": "Quit slot machine", "3": "Credits"}
_CREDITS = "Lucky sevens is part of slotwidget, free software by the slotwidget developers."
_WIN = "bold green"


def ask_for_seed(terminal: Terminal) -> int | None:
    """The classic bandit's first questions."""
    if terminal.choose("Test or play? (t/p)", {"t": "test", "p": "play"}) == "p":
        return None
    return terminal.ask("Seed, a positive whole number:", _positive_seed)


def classic(terminal: Terminal, game: Game) -> None:
    """The classic bandit's dialogue: yes or no before each pull, and a line for each."""
    if terminal.choose("Would you like instructions? (y/n)", _YES_OR_NO) == "y":
        _instructions(terminal, game.machine)
    while not game.over:
        if terminal.choose(f"You have $ {game.chips}. Play? (y/n)", _YES_OR_NO) == "n":
            return
        _one_line(terminal, game, game.pull())


def sevens(terminal: Terminal, game: Game) -> None:
    """The dialogue of lucky sevens: a main menu, which comes back after each pull."""
    _instructions(terminal, game.machine)
    words = {key: label.split()[0].lower() for key, label in _MENU.items()}
    while not game.over:
        terminal.say()
        terminal.say(f"Player's chips: ${game.chips}")
        for key, label in _MENU.items():
            terminal.say(f"{key}) {label}")
        choice = terminal.choose("Your choice:", words)
        if choice == "2":
            return
        if choice == "3":
            terminal.say(_CREDITS)
        else:
            _one_line(terminal, game, _ask_for_bet(terminal, game))


def any_machine(terminal: Terminal, game: Game) -> None:
    """The dialogue of any other machine: the window, and whichever moves are open."""
    _instructions(terminal, game.machine)
    terminal.say(f"Seed {game.seed}.")
    words = {"p": "pull"}
    for kind in offered(game.machine):
        words[kind[0]] = kind
    words |= {"u": "undo", "x": "exit"}

    def act(answer: str) -> Move | str:
        """Make the move in an answer such as 'p', 'p 5' or 'n13', or return 'undo' or 'exit'."""
        rest = answer.lstrip(string.ascii_letters)
        word = answer.removesuffix(rest)
        action = words[key_for(word or answer, words)]
        rest = rest.strip()
        state_of(game).check_allowed(action)
        if action == "pull":
            if rest or not chooses_bet(game.machine):
                return game.pull(_bet(rest or "1"))
            return _ask_for_bet(terminal, game)
        if action in offered(game.machine):
            if rest:
                return _follow_up(game, action, rest)
            return terminal.ask("Which reels?", lambda reels: _follow_up(game, action, reels))
        return action

    _outcome(terminal, game, None)
    while not game.over:
        offers = ", ".join(
            f"{word} ({key})" for key, word in words.items() if not state_of(game).refusal(word)
        )
        done = terminal.ask(f"{before_prompt(game.machine, game.chips)}{offers.capitalize()}?", act)
        if done == "exit":
            return
        if done == "undo":
            game.undo()
            terminal.say("Move taken back.")
        _outcome(terminal, game, done if isinstance(done, Move) else None)


def _positive_seed(answer: str) -> int:
    return whole(typed_whole(answer), "The seed", 1)


def _bet(answer: str) -> int:
    return whole(typed_whole(answer.removeprefix("$")), "The bet", 1)


def _ask_for_bet(terminal: Terminal, game: Game) -> Move:
    most = state_of(game).most_bet
    return terminal.ask(f"Your bet, from 1 to {most}:", lambda bet: game.pull(_bet(bet)))


def _follow_up(game: Game, kind: str, answer: str) -> Move:
    """Make a nudge or a respin. Reels are typed from 1, with or without anything between them."""
    total = len(game.machine.reels)
    digits = re.sub(r"(?i)[\s,+]|and", "", answer)
    if not re.fullmatch(f"[1-{total}]*", digits) or len(set(digits)) < len(digits):
        raise SlotError(f"Give different reel numbers from 1 to {total}, such as: {kind[0]} 1")
    reels = [int(digit) - 1 for digit in digits]
    return game.nudge(reels) if kind == "nudge" else game.respin(reels)


def _instructions(terminal: Terminal, machine: Machine) -> None:
    terminal.say((machine.name, "bold"))
    terminal.explain(" ".join([how_to_play(machine), *all_notes(machine)]))
    patterns = _padded([rule.pattern for rule in machine.rules])
    for pattern, rule in zip(patterns, machine.rules, strict=True):
        pays = f"{rule.pays} flat" if rule.flat else str(rule.pays)
        terminal.say(f"  {pattern}  pays {pays}")


def _padded(texts: Sequence[str], to_fit: Sequence[str] = ()) -> list[str]:
    width = max(map(cell_len, [*texts, *to_fit]), default=0)
    return [text + " " * (width - cell_len(text)) for text in texts]


def _one_line(terminal: Terminal, game: Game, move: Move) -> None:
    symbols = "  ".join(_padded(move.window[game.machine.rows // 2], game.machine.symbols))
    result = (f"-- You win $ {move.prize}.", _WIN) if move.prize else "-- You lose."
    included = f" That includes your stake of $ {move.stake_back}." if move.stake_back else ""
    terminal.say(symbols, "  ", result, included)


def _outcome(terminal: Terminal, game: Game, move: Move | None) -> None:
    machine, spin = game.machine, state_of(game).spin
    _window(terminal, machine, spin if move else spin._replace(wins=()))
    if move and move.free_spins:
        _free_spins(terminal, machine, move, spin.awarded)
    if move and not is_free(machine):
        result = (f"You win {amount(machine, move.prize)}!", _WIN) if move.prize else "No win."
        terminal.say(result, stake_included(machine, move.stake_back))


def _free_spins(terminal: Terminal, machine: Machine, move: Move, awarded: int) -> None:
    """Show the free spins: one by one to a player at a keyboard, all at once through a pipe."""
    terminal.say((f"{counted(awarded, 'free spin')}!", _WIN))
    for step in free_spin_steps(move):
        if sys.stdin.isatty() and terminal.ask("Enter to spin, or s to skip to the end:", str):
            break
        terminal.say(step.title(machine))
        _window(terminal, machine, scorer_of(machine, free=True).spin(step.spin.stops))
        terminal.say(step.result(machine))
    won = sum(each.prize for each in move.free_spins)
    terminal.say(f"{counted(len(move.free_spins), 'free spin')} won {amount(machine, won)}.")


def _window(terminal: Terminal, machine: Machine, spin: Spin) -> None:
    winning_cells = {cell for win in spin.wins for cell in win.cells}
    winning_rows = {row for row, _reel in winning_cells}
    terminal.say()
    for row, symbols in enumerate(spin.window):
        parts: list[str | tuple[str, str]] = ["  | "]
        for reel, text in enumerate(_padded(symbols, machine.symbols)):
            style = _WIN if (row, reel) in winning_cells else ""
            parts += [(text, style), " | "]
        if row in winning_rows:
            parts.append("<")
        terminal.say(*parts)
    terminal.say()
    if covered := [reel + 1 for reel in covered_reels(machine, spin.window)]:
        noun = "reel" if len(covered) == 1 else "reels"
        terminal.say(f"{machine.wild} covers {noun} {listed(covered)}.")
    if machine.ways:
        for win in spin.wins:
            terminal.say(ways_won(machine, win))
