"""A game in words, at Genstat's four display levels."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from slotwidget.common.checks import choice, items
from slotwidget.common.wording import counted, listed
from slotwidget.machine.dice_words import pull_name, so_many_pulls
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.phrases import amount, follow_up_name, units
from slotwidget.machine.spin import Window
from slotwidget.play.free_spin_steps import free_spin_steps
from slotwidget.play.journal import Entry
from slotwidget.play.moves import Move, is_spin
from slotwidget.play.state import GameState

LEVELS = ("summary", "lines", "reels", "transcript")

_STOPS_IN_EXCERPT = 120


def check_display(display: object) -> list[str]:
    """Display levels, from a list of them or from text such as 'summary, lines'."""
    if isinstance(display, str):
        display = re.findall(r"[^\s,]+", display)
    elif isinstance(display, set | frozenset):
        display = sorted(display, key=str)
    levels = (choice(level, LEVELS, "display level") for level in items(display, "display", 100))
    return list(dict.fromkeys(levels))


def _action(move: Move, pulls: int, machine: Machine) -> str:
    """'Pull 12', 'Nudge reels 1 and 3', 'Add 10 chips'."""
    if move.kind == "pull":
        title = f"{pull_name(machine).capitalize()} {pulls:,}"
        return title if move.bet == 1 else f"{title}, bet {move.bet:,}"
    if move.kind == "add_chips":
        return f"Add {amount(machine, move.added)}"
    if move.kind == "set_chips":
        return f"Set the balance to {move.chips:,}"
    return follow_up_name(move.kind, move.reels)


def winnings(machine: Machine, move: Move) -> str:
    """'5 chips', or '300 chips, plus your stake of 100'."""
    if machine.returns_stake:
        return f"{amount(machine, move.prize - move.cost)}, plus your stake of {move.cost:,}"
    if spins := len(move.free_spins):
        return f"{amount(machine, move.prize)} with {counted(spins, 'free spin')}"
    return amount(machine, move.prize)


def status(game: GameState) -> str:
    """'51 chips after 12 pulls', or just '12 pulls' if they are free."""
    standing = so_many_pulls(game.machine, game.now.pulls)
    if not is_free(game.machine):
        standing = f"{amount(game.machine, game.now.chips)} after {standing}"
    return f"{standing}, over" if game.over else standing


def before_prompt(machine: Machine, chips: int) -> str:
    """'You have 50 chips. ', unless pulls are free."""
    return "" if is_free(machine) else f"You have {amount(machine, chips)}. "


def why_over(game: GameState) -> str:
    """The reason that no more pulls can be made."""
    if game.now.chips < game.machine.stake:
        return f"You are out of {units(game.machine)}."
    return game.refusal("pull") or ""


def summary_line(game: GameState) -> str:
    """'12 pulls, 3 wins, 9 losses, 51 chips left.'"""
    summary, machine = game.summary(), game.machine
    parts = [so_many_pulls(machine, summary.pulls)]
    if not is_free(machine):
        if follow_ups := summary.wins + summary.losses - summary.pulls:  # each wins or loses too
            parts[0] += f" and {counted(follow_ups, 'follow-up')}"
        parts += [
            counted(summary.wins, "win"),
            counted(summary.losses, "loss", "losses"),
            amount(machine, summary.chips) + " left",
        ]
    if summary.undos:
        parts.append(counted(summary.undos, "undo"))
    return ", ".join(parts) + "."


class Report:
    """Writes the lines of text that some display levels ask for."""

    def __init__(self, game: GameState, levels: Iterable[str]) -> None:
        self.game = game
        self.machine = game.machine
        self.levels = set(levels)

    def lines(self, last: int | None = None) -> list[str]:
        """The game so far or, with `last`, an excerpt of bounded size from its latest actions."""
        lines = list(self._strips(None if last is None else _STOPS_IN_EXCERPT))
        journal = self.game.journal
        skipped = 0 if last is None else max(0, len(journal) - 1 - last)
        if self.levels & {"lines", "transcript"}:
            if skipped:
                lines.append(f"… {counted(skipped, 'earlier action')}")
            elif "lines" in self.levels:
                lines.append("Opening window")
                lines += self._window(self.machine.window(self.game.opening.stops))
            for before, entry in pairwise(journal.since(skipped)):
                lines += self._entry(before, entry, last)
        if self.game.over and "summary" in self.levels:
            lines.append(f"Summary: {summary_line(self.game)}")
        return lines

    def _strips(self, most: int | None) -> Iterator[str]:
        if "reels" in self.levels:
            for number, reel in enumerate(self.machine.reels, start=1):
                stops = [
                    symbol if weight == 1 else f"{symbol} ×{weight}"
                    for symbol, weight in zip(reel.strip[:most], reel.weights, strict=False)
                ]
                if len(stops) < len(reel):
                    stops.append(f"… {len(reel) - len(stops):,} more")
                yield f"Reel {number}: {', '.join(stops)}"

    def _window(self, window: Window) -> Iterator[str]:
        width = max(map(len, self.machine.symbols))
        for row in window:
            yield ("  " + "  ".join(symbol.ljust(width) for symbol in row)).rstrip()

    def _entry(self, before: Entry, entry: Entry, most_free_spins: int | None) -> Iterator[str]:
        move = self.game.move_to(entry) if entry.kind == "move" else None
        if move:
            title = _action(move, entry.pulls, self.machine)
        else:
            title = "Undo" if entry.kind == "undo" else "Exit"
        if "transcript" in self.levels:
            yield f"{before_prompt(self.machine, before.chips)}{self._prompt(before)} {title}"
        elif entry.kind != "quit":
            yield title
        if move and is_spin(move):
            if "lines" in self.levels:
                yield from self._window(move.window)
                for step in islice(free_spin_steps(move), most_free_spins):
                    yield f"  {step.title(self.machine)}. {step.result(self.machine)}"
                    yield from self._window(step.spin.window)
            if not is_free(self.machine):
                yield f"  You win {winnings(self.machine, move)}." if move.prize else "  No win."

    def _prompt(self, position: Entry) -> str:
        follow_ups = offered(self.machine) if position.follow_up_open else ()
        return listed([pull_name(self.machine).capitalize(), *follow_ups, "exit"], "or") + "?"
