"""The moves of a slot game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from slotwidget.catalog.mysteries import MachineLike, Mystery, advertised
from slotwidget.common.checks import flag, whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.tables import html_table
from slotwidget.common.watched import Playable, one_change, state_of
from slotwidget.common.wording import counted
from slotwidget.machine import limits
from slotwidget.machine.follow_ups import Kind, check_follow_up
from slotwidget.machine.machine import Machine, check_bet, is_free, scorer_of
from slotwidget.machine.phrases import amount
from slotwidget.machine.spin import Spin, Stops, Window
from slotwidget.play import records
from slotwidget.play.batches import batch_size, play_batch
from slotwidget.play.moves import Move, MoveKind, Summary
from slotwidget.play.report import Report, check_display, status
from slotwidget.play.standing_moves import StandingMoves
from slotwidget.play.state import GameState

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Game(Playable[GameState]):
    """One player at one machine. A refused move raises SlotError and changes nothing.

    Args:
        machine: A Machine, the name of a built-in one, such as "classic", or a mystery, which is
            played without undo.
        chips: The opening balance; the machine's own by default.
        seed: Fixes every pull. Without one the game seeds itself.
        max_pulls: The game ends after this many pulls and the last one's follow-up.
        allow_undo: Whether moves can be taken back.

    >>> game = sw.Game("classic", seed=1)
    >>> game.play(10)
    Summary(pulls=10, wins=3, losses=7, chips=61, undos=0)
    >>> game
    <Game of 'Classic bandit': 61 chips after 10 pulls>
    """

    def __init__(
        self,
        machine: MachineLike,
        *,
        chips: int | None = None,
        seed: int | None = None,
        max_pulls: int | None = None,
        allow_undo: bool = True,
    ) -> None:
        mystery = machine if isinstance(machine, Mystery) else None
        played = mystery.machine if mystery else advertised(machine)
        self._state = GameState(
            mystery or played,
            chips=played.chips if chips is None else whole(chips, "The opening balance"),
            limit=check_max_pulls(max_pulls),
            undo=flag(allow_undo, "allow_undo"),
            seed=seed_in_use(seed),
        )

    @property
    def machine(self) -> Machine:
        """The machine in play; for a mystery, as it is advertised.

        >>> sw.Game(sw.classic()).machine.name
        'Classic bandit'
        """
        return self._state.machine

    @property
    def seed(self) -> int:
        """The seed in use, never 0, so that any game can be replayed.

        >>> sw.Game(sw.classic(), seed=7).seed
        7
        """
        return self._state.seed

    @property
    def chips(self) -> int:
        """The balance.

        >>> sw.Game(sw.classic()).chips
        50
        """
        return self._state.now.chips

    @property
    def stops(self) -> Stops:
        """Where each reel stands: the place on its strip that is on the middle row.

        >>> sw.Game(sw.classic(), seed=1).stops
        (4, 1, 0)
        """
        return self._state.now.stops

    @property
    def window(self) -> Window:
        """The rows of symbols on show.

        >>> sw.Game(sw.classic(), seed=1).window
        (('BELL', 'LEMON', 'CHERRY'),)
        """
        return self._state.spin.window

    @property
    def pulls(self) -> int:
        """The number of pulls that stand. Follow-ups are not counted.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> _ = game.play(3)
        >>> game.pulls
        3
        """
        return self._state.now.pulls

    @property
    def moves(self) -> Sequence[Move]:
        """The moves that stand, oldest first. Like a tuple, it stays as it is when play goes on.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> _ = game.pull(), game.add_chips(5)
        >>> [move.kind for move in game.moves]
        ['pull', 'add_chips']
        """
        return StandingMoves(self._state)

    @property
    def allow_undo(self) -> bool:
        """Whether moves can be taken back.

        >>> sw.Game(sw.classic(), allow_undo=False).allow_undo
        False
        """
        return self._state.allow_undo

    @property
    def max_pulls(self) -> int | None:
        """The limit on pulls. It can be changed during a game.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> game.max_pulls = 3
        >>> game.play(10).pulls
        3
        """
        return self._state.max_pulls

    @max_pulls.setter
    @one_change
    def max_pulls(self, limit: int | None) -> None:
        self._state.max_pulls = check_max_pulls(limit)

    @property
    def over(self) -> bool:
        """Whether no pull and no follow-up can be made.

        >>> sw.Game(sw.classic(), chips=0).over
        True
        """
        return self._state.over

    @one_change
    def pull(self, bet: int = 1) -> Move:
        """Spin every reel, for the machine's stake times the bet, and play any free spins.

        >>> sw.Game(sw.classic(), seed=1).pull(bet=5).cost
        5
        """
        self._state.check_allowed("pull")
        return self._pull(self._check_bet(bet))

    def nudge(self, reels: int | Iterable[int]) -> Move:
        """Follow a pull by moving some reels down one place. Reels count from 0.

        >>> game = sw.Game(sw.fruit(), seed=1)
        >>> game.stops, game.nudge([0]).stops
        ((0, 0, 6), (6, 0, 6))
        """
        return self._follow_up("nudge", reels)

    def respin(self, reels: int | Iterable[int]) -> Move:
        """Follow a pull by spinning some reels again while the rest are held.

        >>> game = sw.Game(sw.fruit(), seed=1)
        >>> game.stops, game.respin([1, 2]).stops
        ((0, 0, 6), (0, 1, 3))
        """
        return self._follow_up("respin", reels)

    @one_change
    def play(self, pulls: int, bet: int = 1) -> Summary:
        """Pull many times, stopping early if the pulls or the chips for this bet run out.

        After `quit`, or Exit, it makes no pulls, and warns of that.

        >>> sw.Game(sw.classic(), seed=1).play(20)
        Summary(pulls=20, wins=5, losses=15, chips=55, undos=0)
        """
        state = self._state
        pulls = whole(pulls, "The number of pulls", most=limits.PULLS_AT_ONCE)
        bet = whole(bet, "The bet", 1) if state.refusal("pull") else self._check_bet(bet)
        if pulls and state.has_quit:
            made = counted(self.pulls, "pull")
            warn(f"No pulls were made, because this game ended after {made}. Start a new game.")
        last = self.pulls + pulls
        while self.pulls < last and not state.refusal("pull") and bet <= state.most_bet:
            if count := batch_size(state, last - self.pulls, bet):
                play_batch(state, count, bet)
            else:
                self._pull(bet)
        return self.summary()

    @one_change
    def add_chips(self, chips: int) -> Move:
        """Top up the balance.

        >>> sw.Game(sw.classic()).add_chips(10).chips
        60
        """
        return self._change_balance("add_chips", whole(chips, "The number of chips to add", 1))

    @one_change
    def set_chips(self, chips: int) -> Move:
        """Make the balance this value, up or down.

        >>> sw.Game(sw.classic()).set_chips(20).added
        -30
        """
        return self._change_balance("set_chips", whole(chips, "The balance") - self.chips)

    @one_change
    def undo(self) -> Move:
        """Take back the last move, and return it. The same move again gives the same result.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> game.pull() == game.undo(), game.chips
        (True, 50)
        """
        self._state.check_allowed("undo")
        undone = self._state.move_to(self._state.now)
        self._state.undo()
        return undone

    @one_change
    def quit(self) -> Summary:
        """End the game for good.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> game.quit().chips, game.over
        (50, True)
        """
        if not self._state.has_quit:
            self._state.quit()
        return self.summary()

    def summary(self) -> Summary:
        """Pulls, wins, losses, chips and undos so far.

        >>> sw.Game(sw.classic()).summary()
        Summary(pulls=0, wins=0, losses=0, chips=50, undos=0)
        """
        return self._state.summary()

    def report(self, display: str | Iterable[str] = "summary") -> str:
        """The game as text, at any of the levels summary, lines, reels and transcript.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> _ = game.play(5), game.quit()
        >>> print(game.report())
        Summary: 5 pulls, 1 win, 4 losses, 47 chips left.
        """
        return "\n".join(Report(self._state, check_display(display)).lines())

    def to_frame(self) -> pd.DataFrame:
        """A row for each move that stands.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> _ = game.play(3)
        >>> game.to_frame()["chips"].tolist()
        [49, 48, 47]
        """
        return records.moves_frame(self._state)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The balance, pull by pull or, with no pay table, how often each symbol has come up.

        >>> sw.Game(sw.classic()).plot().get_ylabel()
        'Chips'
        """
        draw = records.plot_symbols if is_free(self.machine) else records.plot_balance
        return draw(self._state, ax)

    def __eq__(self, other: object) -> bool:
        """Games are equal if they have the same past and the same future."""
        return _identity(self) == _identity(other) if isinstance(other, Game) else NotImplemented

    __hash__ = None  # type: ignore[assignment]  # a game changes

    def __repr__(self) -> str:
        return f"<Game of {self.machine.name!r}: {status(self._state)}>"

    def _repr_html_(self) -> str:
        return html_table(f"{self.machine.name}: {status(self._state)}", self.window)

    def _check_bet(self, given: object) -> int:
        bet, most = check_bet(self.machine, given), self._state.most_bet
        if bet > most:
            raise SlotError(
                f"A bet of {bet:,} needs more than your {amount(self.machine, self.chips)}. "
                f"Bet {most:,} at most."
            )
        return bet

    def _pull(self, bet: int) -> Move:
        spin, free = self._state.dealer.pull(self.pulls + 1)
        return self._record_spin("pull", tuple(range(len(spin.stops))), spin, bet, free)

    @one_change
    def _follow_up(self, kind: Kind, reels: object) -> Move:
        state = self._state
        state.check_allowed(kind)
        chosen = check_follow_up(self.machine, kind, reels)
        fresh = state.dealer.reels.stops("respin", self.pulls)
        spin = scorer_of(self.machine).spin(chosen.stops(self.machine, self.stops, fresh))
        return self._record_spin(kind, chosen.reels, spin, state.now.bet)

    def _record_spin(
        self,
        kind: MoveKind,
        reels: tuple[int, ...],
        spin: Spin,
        bet: int,
        free: Sequence[Spin] = (),
    ) -> Move:
        """Charge for a pull or a follow-up, pay its prize, and add it to the journal."""
        state, now = self._state, self._state.now
        prize = (spin.prize + sum(each.prize for each in free)) * bet
        is_pull = kind == "pull"
        is_loss = not prize and not is_free(self.machine)
        state.advance(
            action=kind,
            moved=sum(1 << reel for reel in reels),
            follow_up_open=is_pull,
            pulls=now.pulls + 1 if is_pull else now.pulls,
            wins=now.wins + 1 if prize else now.wins,
            losses=now.losses + 1 if is_loss else now.losses,
            stops=spin.stops,
            bet=bet,
            amount=prize,
            chips=now.chips - self.machine.stake * bet + prize,
        )
        return state.move_of(state.now, spin, free)

    def _change_balance(self, kind: MoveKind, added: int) -> Move:
        self._state.check_allowed(kind)
        self._state.advance(action=kind, moved=0, amount=added, chips=self.chips + added)
        return self._state.move_to(self._state.now)


def check_max_pulls(limit: object) -> int | None:
    """A limit on pulls, or None for none."""
    return None if limit is None else whole(limit, "The maximum number of pulls", 1)


def _identity(game: Game) -> tuple[object, ...]:
    """Everything that a game's past and future depend on."""
    state = state_of(game)
    return (
        state.mystery,
        state.machine,
        state.seed,
        state.max_pulls,
        state.allow_undo,
        state.journal,
    )
