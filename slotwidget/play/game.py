"""The rules of play."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from slotwidget.catalog.mysteries import Mystery
from slotwidget.common.checks import flag, whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError
from slotwidget.common.history import History
from slotwidget.common.tables import html_table
from slotwidget.common.watched import Watched
from slotwidget.common.wording import counted
from slotwidget.machine import limits
from slotwidget.machine.follow_ups import NUDGE_STEP, check_chosen_reels
from slotwidget.machine.machine import Machine, check_machine
from slotwidget.machine.scoring import Window
from slotwidget.play import records
from slotwidget.play.moves import Event, Move, MoveKind, Position, Summary
from slotwidget.play.report import Report, check_display

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Game(Watched):
    """One player at one machine. A refused move raises SlotError and changes nothing.

    Args:
        machine: What is played. A mystery is played without undo.
        chips: The opening balance; the machine's own by default.
        seed: Fixes every pull. Without one the game seeds itself.
        max_pulls: The game ends after this many pulls and the last one's follow-up.
        allow_undo: Whether moves can be taken back.
    """

    def __init__(
        self,
        machine: Machine | Mystery,
        *,
        chips: int | None = None,
        seed: int | None = None,
        max_pulls: int | None = None,
        allow_undo: bool = True,
    ) -> None:
        super().__init__()
        self._mystery = machine if isinstance(machine, Mystery) else None
        self._machine = machine = self._mystery.machine if self._mystery else check_machine(machine)
        self._reels = self._mystery._true_reels() if self._mystery else machine.reels
        opening = machine.chips if chips is None else whole(chips, "The opening balance")
        self._max_pulls = check_max_pulls(max_pulls)
        self._allow_undo = flag(allow_undo, "allow_undo") and not self._mystery
        self._seed = seed_in_use(seed)
        stops = tuple(self._spin("opening", 0, reel) for reel in range(len(machine.reels)))
        self._opening = Position(stops, opening)
        self._history = History(self._opening)
        self._journal: list[Event] = []
        self._undos = 0
        self._quit = False

    @property
    def machine(self) -> Machine:
        return self._machine

    @property
    def seed(self) -> int:
        """The seed in use, never 0, so that any game can be replayed."""
        return self._seed

    @property
    def chips(self) -> int:
        return self._history.now.chips

    @property
    def stops(self) -> tuple[int, ...]:
        return self._history.now.stops

    @property
    def window(self) -> Window:
        return self._machine._window(self.stops)

    @property
    def pulls(self) -> int:
        return self._history.now.pulls

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that stand, oldest first."""
        return tuple(position.move for position in self._history.states() if position.move)

    @property
    def allow_undo(self) -> bool:
        return self._allow_undo

    @property
    def max_pulls(self) -> int | None:
        """The limit on pulls. It can be changed during a game."""
        return self._max_pulls

    @max_pulls.setter
    def max_pulls(self, limit: int | None) -> None:
        with self._changing():
            self._max_pulls = check_max_pulls(limit)

    @property
    def over(self) -> bool:
        """Whether no pull and no follow-up can be made."""
        return bool(self._refusal("pull")) and not self._can_follow_up

    def pull(self, bet: int = 1) -> Move:
        """Spin every reel, for the machine's stake times the bet."""
        with self._changing():
            self._insist("pull")
            return self._pull(self._check_bet(bet))

    def nudge(self, reels: int | Iterable[int]) -> Move:
        """Follow a pull by moving some reels down one place. Reels count from 0."""
        return self._follow_up("nudge", reels)

    def respin(self, reels: int | Iterable[int]) -> Move:
        """Follow a pull by spinning some reels again while the rest are held."""
        return self._follow_up("respin", reels)

    def play(self, pulls: int, bet: int = 1) -> Summary:
        """Pull many times, stopping early if the pulls or the chips for this bet run out."""
        with self._changing():
            pulls = whole(pulls, "The number of pulls", most=limits.PULLS_AT_ONCE)
            bet = whole(bet, "The bet", 1) if self._refusal("pull") else self._check_bet(bet)
            for _ in range(pulls):
                if self._refusal("pull") or self.chips < bet * self._machine.stake:
                    break
                self._pull(bet)
            return self.summary()

    def add_chips(self, chips: int) -> Move:
        """Top up the balance."""
        with self._changing():
            return self._adjust("add_chips", whole(chips, "The number of chips to add", 1))

    def set_chips(self, chips: int) -> Move:
        """Make the balance this value, up or down."""
        with self._changing():
            return self._adjust("set_chips", whole(chips, "The balance") - self.chips)

    def undo(self) -> Move:
        """Take back the last move, and return it. The same move again gives the same result."""
        with self._changing():
            self._insist("undo")
            undone, before = self._history.now.move, self._history.before
            assert undone is not None
            assert before is not None
            self._history = before
            self._undos += 1
            self._journal.append(Event("undo", before.now))
            return undone

    def quit(self) -> Summary:
        """End the game for good."""
        with self._changing():
            if not self._quit:
                self._quit = True
                self._journal.append(Event("quit", self._history.now))
            return self.summary()

    def summary(self) -> Summary:
        """Pulls, wins, losses, chips and undos so far."""
        now = self._history.now
        return Summary(now.pulls, now.wins, now.losses, now.chips, self._undos)

    def report(self, display: str | Iterable[str] = "summary") -> str:
        """The game as text, at any of the levels summary, lines, reels and transcript."""
        return "\n".join(self._report(check_display(display)))

    def to_frame(self) -> pd.DataFrame:
        """A row for each move that stands."""
        return records.moves_frame(self._machine, self._history.states())

    def plot(self, ax: Axes | None = None) -> Axes:
        """The balance, pull by pull."""
        return records.plot_balance(self._machine, self._history.states(), ax)

    def __eq__(self, other: object) -> bool:
        """Games are equal if they have the same past and the same future."""
        return self._record == other._record if isinstance(other, Game) else NotImplemented

    __hash__ = None  # type: ignore[assignment]  # a game changes

    def __repr__(self) -> str:
        return f"<Game of {self._machine.name!r}: {self._status}>"

    def _repr_html_(self) -> str:
        return html_table(f"{self._machine.name}: {self._status}", self.window)

    @property
    def _can_follow_up(self) -> bool:
        return not all(map(self._refusal, self._machine._follow_ups))

    @property
    def _why_over(self) -> str:
        if self.chips < self._machine.stake:
            return f"You are out of {self._machine._units}."
        return self._refusal("pull") or ""

    @property
    def _most_bet(self) -> int:
        affordable = self.chips // self._machine.stake
        return min(affordable, self._machine.max_bet or affordable)

    @property
    def _record(self) -> tuple[object, ...]:
        terms = (self._mystery or self._machine, self._seed, self._max_pulls, self._allow_undo)
        return *terms, self._opening, self._journal

    @property
    def _status(self) -> str:
        standing = f"{self._machine._amount(self.chips)} after {counted(self.pulls, 'pull')}"
        return standing + ", over" * self.over

    def _report(self, levels: Iterable[str], last: int | None = None) -> list[str]:
        report = Report(self._machine, frozenset(levels))
        return report.whole_game(self._opening, self._journal, self.summary(), self.over, last)

    def _refusal(self, action: str) -> str | None:
        machine, now = self._machine, self._history.now
        if self._quit:
            return "This game has ended. Start a new game."
        if action == "undo":
            if not self._allow_undo:
                return "Undo is switched off in this game."
            return None if self._history.before else "There is nothing to undo."
        if action == "pull":
            if self._max_pulls is not None and now.pulls >= self._max_pulls:
                return f"The maximum of {counted(self._max_pulls, 'pull')} has been reached."
            return self._too_dear("pull", machine.stake)
        if action in ("nudge", "respin"):
            if action not in machine._follow_ups:
                return f"{machine.name} has no {action}."
            if not now.follow_up_open:
                return "Only one nudge or respin can follow a pull. Pull again first."
            return self._too_dear(action, machine.stake * now.bet)
        return None

    def _too_dear(self, action: str, cost: int) -> str | None:
        if cost <= self.chips:
            return None
        price, units = self._machine._amount(cost), self._machine._units
        return f"A {action} costs {price} and you have {self.chips:,}. Add {units}."

    def _check_bet(self, bet: object) -> int:
        machine, bet = self._machine, whole(bet, "The bet", 1)
        if machine.max_bet is not None and bet > machine.max_bet:
            raise SlotError(f"A bet of {bet:,} is above the table limit of {machine.max_bet:,}.")
        if bet * machine.stake > self.chips:
            raise SlotError(
                f"A bet of {bet:,} needs more than your {self._machine._amount(self.chips)}. "
                f"Bet {self._most_bet:,} at most."
            )
        return bet

    def _spin(self, kind: str, pull: int, reel: int) -> int:
        return self._reels[reel]._spin(self._seed, kind, pull, reel)

    def _pull(self, bet: int) -> Move:
        reels, number = tuple(range(len(self._machine.reels))), self.pulls + 1
        return self._settle("pull", reels, [self._spin("pull", number, r) for r in reels], bet)

    def _follow_up(self, kind: Literal["nudge", "respin"], reels: object) -> Move:
        with self._changing():
            self._insist(kind)
            chosen = check_chosen_reels(reels, len(self._machine.reels), kind)
            stops = list(self.stops)
            for reel in chosen:
                if kind == "nudge":
                    stops[reel] = (stops[reel] + NUDGE_STEP) % len(self._machine.reels[reel])
                else:
                    stops[reel] = self._spin("respin", self.pulls, reel)
            return self._settle(kind, chosen, stops, self._history.now.bet)

    def _settle(self, kind: MoveKind, reels: tuple[int, ...], stops: list[int], bet: int) -> Move:
        machine, now = self._machine, self._history.now
        window = machine._window(stops)
        wins = machine._scorer.wins(window)
        cost, prize = machine.stake * bet, machine._handed_back(wins) * bet
        chips = now.chips - cost + prize
        move = Move(kind, tuple(stops), window, cost, prize, chips, bet, reels, _wins=wins)
        self._advance(
            Position(
                move.stops,
                chips,
                move,
                pulls=now.pulls + (kind == "pull"),
                wins=now.wins + bool(prize),
                losses=now.losses + (not prize),
                bet=bet,
                follow_up_open=kind == "pull",
            )
        )
        return move

    def _adjust(self, kind: MoveKind, added: int) -> Move:
        self._insist(kind)
        move = Move(kind, self.stops, self.window, 0, 0, self.chips + added, added=added)
        self._advance(replace(self._history.now, chips=move.chips, move=move))
        return move

    def _advance(self, position: Position) -> None:
        self._history = self._history.then(position)
        self._journal.append(Event("move", position))


def check_max_pulls(limit: object) -> int | None:
    """A limit on pulls, or None for none."""
    return None if limit is None else whole(limit, "The maximum number of pulls", 1)
