"""A game in words, at Genstat's four display levels."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slotwidget.common.checks import choice, items
from slotwidget.common.wording import counted, listed
from slotwidget.machine.follow_ups import follow_up_name
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import Window
from slotwidget.play.moves import Event, Move, Position, Summary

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
        return f"Pull {pulls:,}" + f", bet {move.bet:,}" * (move.bet != 1)
    if move.kind == "add_chips":
        return f"Add {machine._amount(move.added)}"
    if move.kind == "set_chips":
        return f"Set the balance to {move.chips:,}"
    return follow_up_name(move.kind, move.reels)


def summary_line(summary: Summary, machine: Machine) -> str:
    """'12 pulls, 3 wins, 9 losses, 51 chips left.'"""
    parts = [
        counted(summary.pulls, "pull"),
        counted(summary.wins, "win"),
        counted(summary.losses, "loss", "losses"),
        machine._amount(summary.chips) + " left",
    ]
    if summary.undos:
        parts.append(counted(summary.undos, "undo"))
    return ", ".join(parts) + "."


@dataclass(frozen=True)
class Report:
    """Writes the lines of text that some display levels ask for."""

    machine: Machine
    levels: frozenset[str]

    def whole_game(
        self,
        opening: Position,
        journal: Sequence[Event],
        summary: Summary,
        over: bool,
        last: int | None = None,
    ) -> list[str]:
        """The game so far or, with `last`, an excerpt of bounded size from its latest events."""
        lines = list(self._strips(None if last is None else _STOPS_IN_EXCERPT))
        start = 0 if last is None else max(0, len(journal) - last)
        if self.levels & {"lines", "transcript"}:
            if start:
                lines.append(f"… {counted(start, 'earlier action')}")
            elif "lines" in self.levels:
                lines += ["Opening window", *self._window(self.machine._window(opening.stops))]
            for index in range(start, len(journal)):
                before = journal[index - 1].position if index else opening
                lines += self._event(before, journal[index])
        if over and "summary" in self.levels:
            lines.append(f"Summary: {summary_line(summary, self.machine)}")
        return lines

    def _strips(self, most: int | None) -> Iterator[str]:
        if "reels" in self.levels:
            for number, reel in enumerate(self.machine.reels, start=1):
                stops = [
                    symbol + f" ×{weight}" * (weight != 1)
                    for symbol, weight in zip(reel.strip[:most], reel.weights, strict=False)
                ]
                if len(stops) < len(reel):
                    stops.append(f"… {len(reel) - len(stops):,} more")
                yield f"Reel {number}: {', '.join(stops)}"

    def _window(self, window: Window) -> Iterator[str]:
        width = max(map(len, self.machine.symbols))
        for row in window:
            yield ("  " + "  ".join(symbol.ljust(width) for symbol in row)).rstrip()

    def _event(self, before: Position, event: Event) -> Iterator[str]:
        move = event.position.move if event.kind == "move" else None
        if move:
            title = _action(move, event.position.pulls, self.machine)
        else:
            title = "Undo" if event.kind == "undo" else "Exit"
        if "transcript" in self.levels:
            yield f"You have {self.machine._amount(before.chips)}. {self._prompt(before)} {title}"
        elif event.kind != "quit":
            yield title
        if move and move.cost:
            if "lines" in self.levels:
                yield from self._window(move.window)
            yield f"  You win {self.machine._amount(move.prize)}." if move.prize else "  No win."

    def _prompt(self, position: Position) -> str:
        follow_ups = self.machine._follow_ups if position.follow_up_open else ()
        return listed(["Pull", *follow_ups, "exit"], "or") + "?"
