"""The inside of a slot game: its terms, its journal, and what may be done next."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from slotwidget.catalog.mysteries import Mystery, true_reels
from slotwidget.common.watched import Watched
from slotwidget.common.wording import counted
from slotwidget.machine.dealer import Dealer
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.phrases import amount, units
from slotwidget.machine.spin import Spin
from slotwidget.play.moves import FreeSummary, Move, Summary


@dataclass(frozen=True, slots=True)
class Position:
    """Everything that a game's future depends on, and the move that led to it."""

    spin: Spin
    chips: int
    move: Move | None = None
    pulls: int = 0
    wins: int = 0
    losses: int = 0
    bet: int = 1
    follow_up_open: bool = True


class Entry(NamedTuple):
    """A line of the journal, which undo adds to and never shortens."""

    kind: Literal["open", "move", "undo", "quit"]
    position: Position  # after it
    earlier: int | None = None  # the entry whose position an undo would bring back
    undos: int = 0
    standing: int = 0  # how many moves stand


class GameState(Watched):
    """All that changes in play is the journal's last entry, so a move is one `append`."""

    def __init__(
        self, played: Machine | Mystery, chips: int, limit: int | None, undo: bool, seed: int
    ) -> None:
        super().__init__()
        self.mystery = played if isinstance(played, Mystery) else None
        self.machine = played.machine if isinstance(played, Mystery) else played
        self.seed, self.max_pulls, self.allow_undo = seed, limit, undo and not self.mystery
        reels = true_reels(self.mystery) if self.mystery else self.machine.reels
        self.dealer = Dealer(self.machine, reels, seed)
        stops = self.dealer.reels.stops("opening", 0)
        self.opening = Position(scorer_of(self.machine).spin(stops), chips)
        self.journal = [Entry("open", self.opening)]

    @property
    def now(self) -> Position:
        return self.journal[-1].position

    @property
    def before(self) -> Position | None:
        """The position before the last move that stands."""
        earlier = self.journal[-1].earlier
        return None if earlier is None else self.journal[earlier].position

    def positions(self) -> list[Position]:
        """The opening, and the position after each move that stands."""
        entries = [self.journal[-1]]
        while (earlier := entries[-1].earlier) is not None:
            entries.append(self.journal[earlier])
        return [entry.position for entry in reversed(entries)]

    def summary(self) -> Summary:
        last = self.journal[-1]
        now, undos = last.position, last.undos
        kind = FreeSummary if is_free(self.machine) else Summary
        return kind(now.pulls, now.wins, now.losses, now.chips, undos)

    @property
    def has_quit(self) -> bool:
        return self.journal[-1].kind == "quit"

    @property
    def can_follow_up(self) -> bool:
        return not all(map(self.refusal, offered(self.machine)))

    @property
    def over(self) -> bool:
        return bool(self.refusal("pull")) and not self.can_follow_up

    @property
    def most_bet(self) -> int:
        if is_free(self.machine):
            return 1
        affordable = self.now.chips // self.machine.stake
        return min(affordable, self.machine.max_bet or affordable)

    def advance(self, position: Position) -> None:
        last, place = self.journal[-1], len(self.journal) - 1
        self.journal.append(Entry("move", position, place, last.undos, last.standing + 1))

    def undo(self) -> None:
        last = self.journal[-1]
        self.journal.append(
            self.journal[last.earlier or 0]._replace(kind="undo", undos=last.undos + 1)
        )

    def quit(self) -> None:
        self.journal.append(self.journal[-1]._replace(kind="quit"))

    def refusal(self, action: str) -> str | None:
        machine, now = self.machine, self.now
        if self.has_quit:
            return "This game has ended. Start a new game."
        if action == "undo":
            if not self.allow_undo:
                return "Undo is switched off in this game."
            return None if self.before else "There is nothing to undo."
        if action == "pull":
            if self.max_pulls is not None and now.pulls >= self.max_pulls:
                return f"The maximum of {counted(self.max_pulls, 'pull')} has been reached."
            return self._too_dear("pull", machine.stake)
        if action in ("nudge", "respin"):
            if action not in offered(machine):
                return f"{machine.name} has no {action}."
            if not now.follow_up_open:
                return "Only one nudge or respin can follow a pull. Pull again first."
            return self._too_dear(action, machine.stake * now.bet)
        if action in ("add_chips", "set_chips") and is_free(machine):
            return f"Pulls of {machine.name} are free, so there is no balance to change."
        return None

    def _too_dear(self, action: str, cost: int) -> str | None:
        if cost <= self.now.chips:
            return None
        price, what = amount(self.machine, cost), units(self.machine)
        return f"A {action} costs {price} and you have {self.now.chips:,}. Add {what}."
