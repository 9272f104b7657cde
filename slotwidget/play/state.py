"""The inside of a slot game: its terms, its journal, and what may be done next."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from slotwidget.catalog.mysteries import Mystery, true_reels
from slotwidget.common.watched import Watched
from slotwidget.common.wording import counted
from slotwidget.machine.dealer import Dealer
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.phrases import amount, units
from slotwidget.machine.spin import Spin
from slotwidget.play.journal import NOWHERE, Entry, Journal
from slotwidget.play.moves import FreeSpin, FreeSummary, Move, Summary


class GameState(Watched):
    """All that changes in play is the journal, so a move is one `append`."""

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
        self.opening = Entry("open", None, 0, True, NOWHERE, 0, 0, 0, 0, 0, stops, 1, 0, chips)
        self.journal = Journal(self.opening)

    @property
    def now(self) -> Entry:
        return self.journal.last

    @property
    def before(self) -> Entry | None:
        """How things stood before the last move that stands."""
        return None if self.now.earlier == NOWHERE else self.journal[self.now.earlier]

    @property
    def spin(self) -> Spin:
        """The reels as they stand."""
        return scorer_of(self.machine).spin(self.now.stops)

    def positions(self) -> list[Entry]:
        """The opening, and how things stood after each move that stands."""
        return [*map(self.journal.__getitem__, self.journal.standing(len(self.journal) - 1))]

    def move_to(self, entry: Entry) -> Move:
        """The move that led to an entry. Its free spins are not kept, but drawn again."""
        assert entry.action
        spin = scorer_of(self.machine).spin(entry.stops)
        free = self.dealer.free_spins(entry.pulls, spin.awarded * entry.is_spin)
        return self.move_of(entry, spin, free)

    def move_of(self, entry: Entry, spin: Spin, free: Sequence[Spin]) -> Move:
        assert entry.action
        shown = entry.action, spin.stops, spin.window
        if not entry.is_spin:
            return Move(*shown, 0, 0, entry.chips, added=entry.amount)
        bet, prize, cost = entry.bet, entry.amount, self.machine.stake * entry.bet
        back = cost if prize and self.machine.returns_stake else 0
        spins = tuple(FreeSpin(s.stops, s.window, s.prize * bet, s.awarded) for s in free)
        return Move(*shown, cost, prize, entry.chips, bet, entry.reels, 0, back, spins)

    def summary(self) -> Summary:
        now, kind = self.now, FreeSummary if is_free(self.machine) else Summary
        return kind(now.pulls, now.wins, now.losses, now.chips, now.undos)

    @property
    def has_quit(self) -> bool:
        return self.now.kind == "quit"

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

    def advance(self, **changes: Any) -> None:
        now, place = self.now, len(self.journal) - 1
        self.journal.append(
            now._replace(kind="move", earlier=place, standing=now.standing + 1, **changes)
        )

    def undo(self) -> None:
        before = self.journal[self.now.earlier]
        self.journal.append(before._replace(kind="undo", undos=self.now.undos + 1))

    def quit(self) -> None:
        self.journal.append(self.now._replace(kind="quit"))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"journal": copy(self.journal)}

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
