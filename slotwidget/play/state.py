"""The inside of a slot game: its terms, its journal, and what may be done next."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from slotwidget.catalog.mysteries import Mystery, true_reels
from slotwidget.common.watched import Watched
from slotwidget.machine.dealer import Dealer
from slotwidget.machine.dice_words import so_many_pulls
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.phrases import amount, units
from slotwidget.machine.spin import Spin
from slotwidget.play.journal import NOWHERE, Entry, Journal
from slotwidget.play.moves import FreeSpin, FreeSummary, Move, Summary


class GameState(Watched):
    """A game's terms and its journal. Only the journal changes, so a move is one `append`."""

    def __init__(
        self, played: Machine | Mystery, chips: int, limit: int | None, undo: bool, seed: int
    ) -> None:
        super().__init__()
        self.mystery = played if isinstance(played, Mystery) else None
        self.machine = played.machine if isinstance(played, Mystery) else played
        self.seed = seed
        self.max_pulls = limit
        self.allow_undo = undo and not self.mystery
        reels = true_reels(self.mystery) if self.mystery else self.machine.reels
        self.dealer = Dealer(self.machine, reels, seed)
        self.opening = Entry(
            kind="open",
            action=None,
            moved=0,
            follow_up_open=True,
            earlier=NOWHERE,
            undos=0,
            standing=0,
            pulls=0,
            wins=0,
            losses=0,
            stops=self.dealer.reels.stops("opening", 0),
            bet=1,
            amount=0,
            chips=chips,
        )
        self.journal = Journal(self.opening)

    @property
    def now(self) -> Entry:
        return self.journal.last

    @property
    def before(self) -> Entry | None:
        """The entry before the last move that stands."""
        return None if self.now.earlier == NOWHERE else self.journal[self.now.earlier]

    @property
    def spin(self) -> Spin:
        """The reels as they stand."""
        return scorer_of(self.machine).spin(self.now.stops)

    def positions(self) -> list[Entry]:
        """The opening entry, and the entry of each move that stands."""
        journal = self.journal
        return [journal[place] for place in journal.standing(len(journal) - 1)]

    def move_to(self, entry: Entry) -> Move:
        """The move that led to an entry. Its free spins are not kept, but drawn again."""
        assert entry.action
        spin = scorer_of(self.machine).spin(entry.stops)
        awarded = spin.awarded if entry.is_spin else 0
        return self.move_of(entry, spin, self.dealer.free_spins(entry.pulls, awarded))

    def move_of(self, entry: Entry, spin: Spin, free: Sequence[Spin]) -> Move:
        """The move that led to an entry, given its spin and its free spins."""
        assert entry.action
        kind, chips = entry.action, entry.chips
        if not entry.is_spin:
            return Move(
                kind, spin.stops, spin.window, cost=0, prize=0, chips=chips, added=entry.amount
            )
        bet, prize = entry.bet, entry.amount
        cost = self.machine.stake * bet
        free_spins = tuple(
            FreeSpin(each.stops, each.window, each.prize * bet, each.awarded) for each in free
        )
        return Move(
            kind,
            spin.stops,
            spin.window,
            cost,
            prize,
            chips,
            bet,
            entry.reels,
            stake_back=cost if prize and self.machine.returns_stake else 0,
            free_spins=free_spins,
        )

    def summary(self) -> Summary:
        now = self.now
        kind = FreeSummary if is_free(self.machine) else Summary
        return kind(now.pulls, now.wins, now.losses, now.chips, now.undos)

    @property
    def has_quit(self) -> bool:
        return self.now.kind == "quit"

    @property
    def can_follow_up(self) -> bool:
        return any(self.refusal(kind) is None for kind in offered(self.machine))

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
        """Append a move: the last entry with these fields changed."""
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
        """The reason that an action is not allowed now, or None if it is."""
        machine, now = self.machine, self.now
        if self.has_quit:
            return "This game has ended. Start a new game."
        if action == "undo":
            if not self.allow_undo:
                return "Undo is switched off in this game."
            return None if self.before else "There is nothing to undo."
        if action == "pull":
            if self.max_pulls is not None and now.pulls >= self.max_pulls:
                return f"The maximum of {so_many_pulls(machine, self.max_pulls)} has been reached."
            return self._too_expensive("pull", machine.stake)
        if action in ("nudge", "respin"):
            if action not in offered(machine):
                return f"{machine.name} has no {action}."
            if not now.follow_up_open:
                return "Only one nudge or respin can follow a pull. Pull again first."
            return self._too_expensive(action, machine.stake * now.bet)
        if action in ("add_chips", "set_chips") and is_free(machine):
            return f"Pulls of {machine.name} are free, so there is no balance to change."
        return None

    def _too_expensive(self, action: str, cost: int) -> str | None:
        if cost <= self.now.chips:
            return None
        price, what = amount(self.machine, cost), units(self.machine)
        return f"A {action} costs {price} and you have {self.now.chips:,}. Add {what}."
