"""The immutable description of a game of chance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any

from slotwidget.common.checks import LARGEST, flag, items, refuse_unknown, whole
from slotwidget.common.errors import SlotError, about_option, located, warn
from slotwidget.common.names import Names, clean_name, distinct_names, labelled
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits
from slotwidget.machine.features import PLAIN, check_features
from slotwidget.machine.free_spins import FreeSpins, check_free_spins
from slotwidget.machine.lines import Lines, check_lines
from slotwidget.machine.paytable import Rule, parse_paytable, quoted, write_paytable
from slotwidget.machine.reel import BySymbol, Reel, ReelLike, stops_of, weights_by_symbol
from slotwidget.machine.reel_sets import check_reels
from slotwidget.machine.scoring import Scorer
from slotwidget.machine.spin import Stops, Window

# The terms that mean nothing without prizes, as a machine that has none holds them.
_FREE_TERMS: dict[str, Any] = {
    "stake": 0,
    "max_bet": None,
    "asks_bet": False,
    "returns_stake": False,
    "nudge": False,
    "respin": False,
    "multipliers": {},
    **PLAIN,
}


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Machine:
    """Reels, a pay table and the terms of play. Every argument is also an attribute.

    Args:
        reels: For each reel a list of symbols, a {symbol: weight} mapping or a `Reel`.
        paytable: One rule a row, such as "BELL BELL BELL/BAR pays 20". Without one there are no
            prizes, and pulls are free.
        name: The title.
        rows: The height of the window.
        lines: The paylines, each giving a row for every reel. The middle row by default.
        stake: A move costs stake × bet, and prizes scale with the bet. 1 by default, and 0
            with no pay table.
        max_bet: The table limit.
        asks_bet: Whether the front ends ask for a bet even though there is no table limit.
        chips: The opening balance.
        unit: What one chip is called on screen, such as "point".
        returns_stake: Whether a win also hands the stake back.
        nudge: Whether a pull can be followed by moving some reels down one place.
        respin: Whether a pull can be followed by spinning some reels again.
        wild: A symbol that stands for any other but a scatter.
        groups: Names for several symbols, to use in the pay table.
        multipliers: Each of these symbols on a line multiplies that line's prize.
        ways: No lines. A symbol's longest run pays once for each way to pick it on those reels.
        both_ways: Whether runs are also read from the right.
        wild_multiplier: Multiplies a line's prize, once, if the wild stands in for a symbol.
        expanding_wild: Whether a wild in view covers its whole reel.
        free_spins: A mapping with a `scatter` and its `awards`, such as {3: 10} for ten spins
            when three are in view; and perhaps `multiplier`, `retrigger` and `reels`.

    >>> sw.Machine([{"Owl": 1, "Fox": 3}] * 2, "Owl Owl pays 15", name="Two owls")
    <Machine 'Two owls': 2 reels, 2 symbols, 1 line, 1 rule>
    """

    reels: tuple[Reel, ...]
    paytable: str
    name: str
    rows: int
    lines: tuple[tuple[int, ...], ...]
    stake: int
    max_bet: int | None
    asks_bet: bool
    chips: int
    unit: str
    returns_stake: bool
    nudge: bool
    respin: bool
    wild: str | None
    groups: Mapping[str, tuple[str, ...]]
    multipliers: Mapping[str, int]
    ways: bool
    both_ways: bool
    wild_multiplier: int
    expanding_wild: bool
    free_spins: FreeSpins | None

    def __init__(
        self,
        reels: Iterable[ReelLike],
        paytable: str | Iterable[str | Rule] | None = None,
        *,
        name: str = "My machine",
        rows: int = 1,
        lines: Iterable[Iterable[int]] | None = None,
        stake: int | None = None,
        max_bet: int | None = None,
        asks_bet: bool = False,
        chips: int = 50,
        unit: str = "chip",
        returns_stake: bool = False,
        nudge: bool = False,
        respin: bool = False,
        wild: str | None = None,
        groups: Mapping[str, Iterable[str]] | None = None,
        multipliers: Mapping[str, int] | None = None,
        ways: bool = False,
        both_ways: bool = False,
        wild_multiplier: int = 1,
        expanding_wild: bool = False,
        free_spins: Mapping[str, Any] | None = None,
        **unknown: object,
    ) -> None:
        refuse_unknown(unknown, KEYS, "machine key")
        strips, symbols = check_reels(reels)
        height = whole(rows, "The number of rows", 1, limits.ROWS)
        if free_spins is not None:
            with about_option("free_spins"), located("The free spins"):
                free_spins, symbols = check_free_spins(free_spins, strips, height, symbols)
        members = _check_groups(groups, symbols)
        names = Names([*symbols.all, *members])
        with about_option("paytable"):
            rules = () if paytable is None else parse_paytable(paytable, names, len(strips), height)
        least_stake = 1 if rules else 0
        paths = _no_lines(lines) if flag(ways, "ways") else check_lines(lines, len(strips), height)
        with located("The wild"):
            wild = None if wild is None else symbols.find(wild)
        vars(self).update(
            reels=strips,
            paytable=write_paytable(rules),
            name=clean_name(name, "The machine's name", limits.TITLE_LENGTH),
            rows=height,
            lines=paths,
            stake=whole(
                least_stake if stake is None else stake, "The stake", least_stake, limits.STAKE
            ),
            max_bet=None if max_bet is None else whole(max_bet, "max_bet", 1),
            asks_bet=flag(asks_bet, "asks_bet"),
            chips=whole(chips, "The opening balance"),
            unit=clean_name(unit, "The unit"),
            returns_stake=flag(returns_stake, "returns_stake"),
            nudge=flag(nudge, "nudge"),
            respin=flag(respin, "respin"),
            wild=wild,
            groups=MappingProxyType(members),
            multipliers=MappingProxyType(_check_multipliers(multipliers, symbols)),
            ways=not paths,
            both_ways=flag(both_ways, "both_ways"),
            wild_multiplier=whole(wild_multiplier, "wild_multiplier", 1, limits.MULTIPLIER),
            expanding_wild=flag(expanding_wild, "expanding_wild"),
            free_spins=free_spins,
            _rules=rules,
        )
        if not rules:
            _check_free_terms(self)
        check_features(self)
        if (nudge or respin) and len(strips) == 1:
            raise SlotError("A nudge or a respin moves some reels, never all, so it needs two.")
        every_row = [(row,) * len(strips) for row in range(height)]
        if _borrows_weights(strips, paths or every_row, height):
            vars(self)["reels"] = tuple(map(stops_of, strips))  # or `replace` would be told again
            warn(
                "A {symbol: weight} reel has one stop for each symbol, so a line off the middle "
                "row gets the weights of its neighbours. For a strip with that many copies of each "
                "symbol, use sw.Reel.from_counts(reel)."
            )

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rows of the pay table.

        >>> print(sw.classic().rules[0])
        BAR BAR BAR pays 250
        """
        rules: tuple[Rule, ...] = vars(self)["_rules"]
        return rules

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Every symbol, in the order that the reels first show them.

        >>> sw.sevens().symbols
        ('2', '3', '4', '5', '6', '7')
        """
        reels = self.reels
        if self.free_spins and self.free_spins.reels:
            reels += self.free_spins.reels
        return tuple(dict.fromkeys(symbol for reel in reels for symbol in reel.strip))

    def window(self, stops: Sequence[int]) -> Window:
        """The rows of symbols on show when reel i has strip index stops[i] on row rows // 2.

        >>> sw.classic().window([0, 0, 5])
        (('CHERRY', 'CHERRY', 'BAR'),)
        """
        return self._scorer.window(check_stops(self, stops))

    def prize(self, stops: Sequence[int]) -> int:
        """The chips handed back at a bet of 1, with a returned stake but with no free spins.

        >>> sw.classic().prize([0, 0, 5])
        5
        """
        return self._scorer.spin(check_stops(self, stops)).prize

    def replace(self, **changes: Any) -> Machine:
        """A machine like this one but for the given arguments.

        `paytable=None` takes away the prizes, and with them the stake, bets and follow-ups.
        `ways=True` takes away the lines.

        >>> sw.classic().replace(stake=2).stake
        2
        """
        arguments = arguments_of(self)
        if "paytable" in changes and changes["paytable"] is None:
            arguments |= _FREE_TERMS
        elif changes.get("ways"):
            arguments["lines"] = None
        return Machine(**(arguments | changes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Machine):
            return NotImplemented
        return all(getattr(self, key) == getattr(other, key) for key in KEYS)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Machine, **arguments_of(self)), ()

    def __repr__(self) -> str:
        return f"<Machine {self.name!r}: {self._size}>"

    def _repr_html_(self) -> str:
        if is_free(self):
            weights = [weights_by_symbol(reel) for reel in self.reels]
            rows = [(name, *(each.get(name, 0) for each in weights)) for name in self.symbols]
            header = ["Weight of", *(f"Reel {index + 1}" for index in range(len(weights)))]
            return html_table(f"{self.name}: {self._size}", rows, header)
        prizes = [
            (rule.pattern, f"{rule.pays:,} flat" if rule.flat else f"{rule.pays:,}")
            for rule in self.rules
        ]
        return html_table(f"{self.name}: {self._size}", prizes, ("Line", "Pays"))

    @property
    def _size(self) -> str:
        parts = [counted(len(self.reels), "reel"), counted(len(self.symbols), "symbol")]
        if not is_free(self):
            if self.ways:
                parts.append(f"{counted(self.rows ** len(self.reels), 'way')} to win")
            else:
                parts.append(counted(len(self.lines), "line"))
            parts.append(counted(len(self.rules), "rule"))
        if self.free_spins:
            parts.append("free spins")
        return ", ".join(parts)

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.reels, self.paytable, self.lines, self.stake))

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self)

    @cached_property
    def _free_scorer(self) -> Scorer:
        return Scorer(self, free=True) if self.free_spins else self._scorer


KEYS = tuple(field.name for field in fields(Machine))


def scorer_of(machine: Machine, free: bool = False) -> Scorer:
    """The prize function of a machine's paid spins or free spins, for the rest of this package."""
    return machine._free_scorer if free else machine._scorer  # noqa: SLF001


def arguments_of(machine: Machine) -> dict[str, Any]:
    """The arguments that would build this machine again."""
    values = {key: getattr(machine, key) for key in KEYS}
    if machine.lines in ((), check_lines(None, len(machine.reels), machine.rows)):
        values["lines"] = None  # so that it stays the middle row if the reels or rows change
    if is_free(machine):
        values |= {"paytable": None, "stake": None}  # so that a pay table brings the usual stake
    return values | {key: dict(each) for key, each in values.items() if isinstance(each, Mapping)}


def is_free(machine: Machine) -> bool:
    """Whether a machine has no pay table, so that a pull costs nothing and wins nothing."""
    return not machine.rules


def with_prizes(machine: Machine) -> Machine:
    """Refuse a machine that has no prizes to analyse."""
    if is_free(machine):
        question = f"P(reel 1 is {quoted(machine.symbols[0])})"
        raise SlotError(
            f"{machine.name} has no pay table, so there are no prizes to work with. Give it one, "
            f"or ask about its reels: sw.ask(machine, {question!r})"
        )
    return machine


def chooses_bet(machine: Machine) -> bool:
    """Whether the player is asked for a bet."""
    return machine.asks_bet or (machine.max_bet or 1) > 1


def check_bet(machine: Machine, bet: object, most: int = LARGEST) -> int:
    """A bet that is whole and within the machine's table limit."""
    number = whole(bet, "The bet", 1, most)
    if is_free(machine) and number > 1:
        raise SlotError(f"There is nothing to bet on {machine.name}: pulls are free. Give no bet.")
    if machine.max_bet and number > machine.max_bet:
        raise SlotError(f"A bet of {number:,} is above the table limit of {machine.max_bet:,}.")
    return number


def check_stops(machine: Machine, stops: object) -> Stops:
    """One stop for each reel, each within its strip."""
    given = items(stops, "The stops", limits.STOPS)
    if len(given) != len(machine.reels):
        raise SlotError(f"Give one stop for each of the {counted(len(machine.reels), 'reel')}.")
    return tuple(
        whole(stop, f"The stop of reels[{index}]", most=len(reel) - 1)
        for index, (reel, stop) in enumerate(zip(machine.reels, given, strict=True))
    )


def check_machine(machine: object) -> Machine:
    """Refuse anything but a Machine, with a hint for the usual slips."""
    if isinstance(machine, Machine):
        return machine
    what = "a function: add brackets to call it" if callable(machine) else shown(machine)
    remedy = (
        " To play that, use sw.AskWidget." if hasattr(machine, "words") else ""
    )  # an experiment
    raise SlotError(f"This needs a Machine, such as slotwidget.classic(), not {what}.{remedy}")


def _no_lines(lines: object) -> Lines:
    if lines is not None and items(lines, "The list of lines", limits.LINES):
        with about_option("lines"):
            raise SlotError("A machine with ways to win has no lines. Leave them out.")
    return ()


def _check_free_terms(machine: Machine) -> None:
    for key, value in _FREE_TERMS.items():
        if getattr(machine, key) != value:
            with about_option(key):
                raise SlotError(
                    f"With no pay table pulls are free, so {key} does not apply. "
                    "Leave it out, or give a pay table."
                )


def _borrows_weights(reels: Sequence[Reel], lines: Sequence[Sequence[int]], rows: int) -> bool:
    """Whether a line off the middle row reads a reel that has unequal weights by symbol."""
    return any(
        isinstance(reel, BySymbol) and len(set(reel.weights)) > 1 and set(read) != {rows // 2}
        for reel, read in zip(reels, zip(*lines, strict=True), strict=True)
    )


def _check_groups(groups: object, symbols: Names) -> dict[str, tuple[str, ...]]:
    checked = {}
    for name, members in _named(groups, "groups"):
        with located(f"The group {name!r}"):
            if name in symbols:
                raise SlotError("A symbol has the same name. Rename the group.")
            checked[name] = tuple(map(symbols.find, items(members, "A group", limits.SYMBOLS)))
            if not checked[name]:
                raise SlotError("A group needs at least one symbol.")
    return checked


def _check_multipliers(multipliers: object, symbols: Names) -> dict[str, int]:
    with located("The multipliers"):
        return {
            symbols.find(name): whole(factor, f"The multiplier of {name!r}", 1, limits.MULTIPLIER)
            for name, factor in _named(multipliers, "multipliers")
        }


def _named(mapping: object, what: str) -> list[tuple[str, object]]:
    """The clean names and the values of a user's mapping."""
    if mapping is None:
        return []
    if (named := labelled(mapping)) is None:
        raise SlotError(f"{what} must be a mapping by name, not {shown(mapping)}.")
    if len(named) > limits.SYMBOLS:
        raise SlotError(f"A machine can have at most {limits.SYMBOLS} {what}.")
    return list(zip(distinct_names(named, "A name"), named.values(), strict=True))
