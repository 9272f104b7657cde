"""The table of the slot machine's options. `design.py` adds them up to a machine.

Each option is declared once, as a row of `Options`. The widget's trait, the Options tab's field
and that field's place in the protocol all follow from the row. So a new keyword of `Machine` needs
one row here, with `is_plain=True` and a `section`, and then `make bundle`.
"""

# ruff: noqa: RUF009  (`in_table` gives a dataclass field, and not a shared default)

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from slotwidget.catalog.fruit import FruitOptions, fruit_options
from slotwidget.catalog.mysteries import MachineLike, Mystery, advertised
from slotwidget.catalog.presets import preset, preset_name
from slotwidget.common.checks import flag, typed_whole, whole
from slotwidget.common.draws import check_seed
from slotwidget.common.errors import SlotError, about_option
from slotwidget.common.names import clean_name, labelled
from slotwidget.common.wording import shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.game import check_max_pulls
from slotwidget.play.report import check_display

FRUIT_MAX_PULLS = 999
WORDS_FOR_NONE = ("none", "no", "-")


class CountedReels(tuple[Reel, ...]):
    """A table from the dialog, of how many of each symbol there are. Its order means nothing."""


class CountedWeights(str):
    """Weights from the dialog, which every row is meant to follow."""


def _own_copy(value: object) -> object:
    """A plain copy of a value, which the caller cannot change afterwards."""
    named = labelled(value)
    if named is not None:
        return named
    if hasattr(value, "tolist"):  # from NumPy or pandas
        return value.tolist()
    return list(value) if isinstance(value, list) else value


def _check_machine(value: object) -> object:
    advertised(value)  # refuses whatever stands for no machine
    return value


def _check_reels(value: object) -> tuple[Reel, ...]:
    if isinstance(value, CountedReels):
        return value
    reels, _symbols = check_reels(value)
    return reels


def _check_wild(value: object) -> str:
    return "none" if value is False else clean_name(value, "The wild")


def means_none(value: object) -> bool:
    """Whether an option's value takes away the machine's own, which None would keep."""
    return value is False or (isinstance(value, str) and value.strip().casefold() in WORDS_FOR_NONE)


def _check_max_bet(value: object) -> int | str:
    return "none" if means_none(value) else whole(typed_whole(value), "The table limit", 1)


def _check_free_spins(value: object) -> object:
    if value is not False and not isinstance(value, Mapping):
        raise SlotError(f"free_spins must be a mapping, or False for none, not {shown(value)}.")
    return _own_copy(value)


def _check_display(value: object) -> list[str] | tuple[str, ...]:
    levels = check_display("summary" if value is None else value)
    return tuple(levels) if isinstance(value, tuple) else levels


Kind = Literal["text", "long text", "number", "flag", "special"]
Section = Literal["shape", "terms", "features", "extras", "game"]


class Option(NamedTuple):
    """One row of the table of options."""

    kind: Kind
    # "design" options shape the machine, so a change starts a new game. "game" options go with a
    # machine without shaping it. "session" options outlast a change of machine.
    scope: Literal["design", "game", "session"]
    help: str  # of the trait
    label: str = ""  # of the field
    hint: str = ""  # of the field
    section: Section | None = None  # of the dialog; with None, options.ts places the field itself
    # Gives the value to keep, or raises SlotError. A flag needs none, and whatever depends on
    # other options is checked when the machine is built.
    check: Callable[[object], object] = _own_copy
    default: object = None
    can_be_blank: bool = True  # whether None or blank text stands for the machine's own value
    is_plain: bool = False  # whether it goes unchanged to the Machine keyword of the same name
    fruit_only: bool = False
    sync: bool = True  # whether the trait's value is sent to the browser

    @property
    def has_field(self) -> bool:
        """Whether one text box or checkbox of the dialog holds it."""
        return self.kind != "special"

    def in_table(self) -> Any:
        """The dataclass field that holds this option's value."""
        return field(default_factory=lambda: copy(self.default), metadata={"option": self})


@dataclass(frozen=True)
class Options:
    """The options that a player has chosen. None stands for the machine's own value."""

    machine: MachineLike = Option(
        kind="special",
        scope="session",
        help="A built-in machine's name, a Machine or a mystery.",
        check=_check_machine,
        default="fruit",
        can_be_blank=False,
        sync=False,
    ).in_table()

    # The next three are worded by dialog.ts, to suit the machine. Each takes text, a number, a
    # list or a mapping.
    symbols: Any = Option(
        kind="text",
        scope="design",
        help="'fruits', 'cards' or your own names. Fruit machine only.",
        label="Symbols",
        fruit_only=True,
    ).in_table()

    weights: Any = Option(
        kind="text",
        scope="design",
        help="The number of symbols, or a weight for each.",
        label="Weights",
    ).in_table()

    paytable: Any = Option(
        kind="long text",
        scope="design",
        help="Pay table text; on the fruit machine also a prize, or one for each symbol.",
        label="Payment",
    ).in_table()

    shuffle: int | None = Option(
        kind="number",
        scope="design",
        help="Fixes the order of the strips. Fruit machine only.",
        label="Reel order",
        hint="The same number gives the same strips.",
        fruit_only=True,
    ).in_table()

    diagonals: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether the diagonals pay. Fruit machine only.",
        label="Diagonals pay too",
        fruit_only=True,
    ).in_table()

    reels: tuple[Reel, ...] | None = Option(
        kind="long text",
        scope="design",
        help="Reels in place of the machine's own, as `Machine` takes them.",
        label="Table of reels",
        hint="Paste cells from a spreadsheet: a row for each symbol or each stop, "
        "and a column for each reel.",
        check=_check_reels,
        sync=False,
    ).in_table()

    name: str | None = Option(
        kind="text",
        scope="design",
        help="The machine's name.",
        label="Name",
        check=lambda value: clean_name(value, "The name", limits.TITLE_LENGTH),
        is_plain=True,
    ).in_table()

    rows: int | None = Option(
        kind="number",
        scope="design",
        help="The height of the window.",
        label="Rows",
        section="shape",
        check=lambda value: whole(value, "The number of rows", 1, limits.ROWS),
    ).in_table()

    lines: Any = Option(
        kind="text",
        scope="design",
        help="How many paylines, or each one's rows.",
        label="Lines",
        section="shape",
    ).in_table()

    stake: int | None = Option(
        kind="number",
        scope="design",
        help="What a pull costs.",
        label="Stake",
        section="shape",
        check=lambda value: whole(value, "The stake", 1, limits.STAKE),
        is_plain=True,
    ).in_table()

    wild: str | None = Option(
        kind="text",
        scope="design",
        help="The symbol that stands for any other, or 'none'.",
        label="Wild",
        section="shape",
        check=_check_wild,
    ).in_table()

    nudge: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether a pull can be followed by a nudge.",
        label="Nudge",
        section="terms",
        is_plain=True,
    ).in_table()

    respin: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether a pull can be followed by a respin.",
        label="Respin",
        section="terms",
        is_plain=True,
    ).in_table()

    returns_stake: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether a win also hands the stake back.",
        label="A win returns the stake",
        section="terms",
        is_plain=True,
    ).in_table()

    ways: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether ways to win take the place of lines.",
        label="Ways to win",
        hint="in place of lines",
        section="features",
        is_plain=True,
    ).in_table()

    both_ways: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether runs also pay from the right.",
        label="Both ways",
        hint="runs pay from the right too",
        section="features",
        is_plain=True,
    ).in_table()

    expanding_wild: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether a wild covers its whole reel.",
        label="Expanding wild",
        hint="it covers its reel",
        section="features",
        is_plain=True,
    ).in_table()

    wild_multiplier: int | None = Option(
        kind="number",
        scope="design",
        help="Multiplies a line in which the wild stands in.",
        label="Wild multiplier",
        hint="Once for a line in which it stands in.",
        section="features",
        check=lambda value: whole(value, "The wild's multiplier", 1, limits.MULTIPLIER),
        is_plain=True,
    ).in_table()

    # Its five fields are in screens/slot/free_spin_fields.py.
    free_spins: dict[str, Any] | Literal[False] | None = Option(
        kind="special",
        scope="design",
        help="A mapping laid over the machine's own free spins, or False.",
        check=_check_free_spins,
        sync=False,
    ).in_table()

    asks_bet: bool | None = Option(
        kind="flag",
        scope="design",
        help="Whether the player is asked for a bet even though there is no table limit.",
        label="Ask for a bet",
        hint="even with no table limit",
        section="extras",
        is_plain=True,
    ).in_table()

    max_bet: int | Literal["none"] | None = Option(
        kind="number",
        scope="design",
        help="The table limit, or 'none'.",
        label="Table limit",
        hint="The largest bet, or none.",
        section="extras",
        check=_check_max_bet,
    ).in_table()

    unit: str | None = Option(
        kind="text",
        scope="design",
        help="What one chip is called on screen.",
        label="Unit",
        hint="What one chip is called, such as point.",
        section="extras",
        check=lambda value: clean_name(value, "The unit"),
        is_plain=True,
    ).in_table()

    groups: str | Mapping[str, Sequence[str]] | None = Option(
        kind="text",
        scope="design",
        help="Names for several symbols, in place of the machine's own; or 'none'.",
        label="Groups",
        hint="To use in the pay table, as in Fruit=Cherry/Lemon, Top=Bar/Bell; or none.",
        section="extras",
    ).in_table()

    multipliers: str | Mapping[str, int] | None = Option(
        kind="text",
        scope="design",
        help="Symbols that multiply their line's prize, in place of the machine's own; or 'none'.",
        label="Symbol multipliers",
        hint="Each one on a line multiplies its prize, as in Bell=2; or none.",
        section="extras",
    ).in_table()

    credit: int | None = Option(
        kind="number",
        scope="game",
        help="The opening balance of each new game.",
        label="Credit",
        hint="The opening balance, or what Continue adds.",
        section="game",
        check=lambda value: whole(value, "The credit"),
    ).in_table()

    max_pulls: int | None = Option(
        kind="number",
        scope="game",
        help="The game ends after this many pulls.",
        label="Maximum pulls",
        hint="Nudges and respins do not count.",
        section="game",
        check=check_max_pulls,
    ).in_table()

    seed: int | None = Option(
        kind="number",
        scope="session",
        help="Fixes the spins. 0 carries on from the last game.",
        label="Seed",
        hint="A positive seed repeats its spins; 0 carries on from the last game.",
        section="game",
        check=check_seed,
        default=0,
    ).in_table()

    display: list[str] | tuple[str, ...] = Option(
        kind="special",
        scope="session",
        help="Any of 'summary', 'lines', 'reels' and 'transcript'.",
        check=_check_display,
        default=["summary"],
        can_be_blank=False,
    ).in_table()

    # Not an option: the dialog shows a seed of 0 only if somebody asked for it.
    seed_was_set: bool = False

    def changed(self, changes: Mapping[str, object]) -> Options:
        """These options with some changed. A different machine comes with its own."""
        kept = self
        machine = changes.get("machine", self.machine)
        if not same_value(machine, self.machine):
            # The same seed on the machine as advertised would show what a mystery has changed.
            drops_seed = self.mystery or (isinstance(machine, Mystery) and self.seed_was_set)
            seed = None if drops_seed else self.seed
            kept = Options(seed=seed, display=self.display, seed_was_set=self.seed_was_set)
        checked = {name: check_option(name, value) for name, value in changes.items()}
        return replace(kept, seed_was_set=self.seed_was_set or "seed" in changes, **checked)

    @property
    def base(self) -> Machine:
        """The machine before any option is laid over it."""
        if isinstance(self.machine, Mystery):
            return self.machine.machine
        return advertised(self.machine)

    @property
    def is_fruit(self) -> bool:
        return self.mystery is None and fruit_options(self.base) is not None

    @property
    def is_edited(self) -> bool:
        return any(getattr(self, name) is not None for name in DESIGN_OPTIONS)

    @property
    def mystery(self) -> Mystery | None:
        return self.machine if isinstance(self.machine, Mystery) else None

    @property
    def opening_chips(self) -> int:
        return self.base.chips if self.credit is None else self.credit

    @property
    def pull_limit(self) -> int | None:
        if self.max_pulls is None and self.is_fruit:
            return FRUIT_MAX_PULLS
        return self.max_pulls


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if "option" in each.metadata
}
DESIGN_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.scope == "design")
PER_MACHINE_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.scope != "session")
PLAIN_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.is_plain)
FRUIT_ONLY_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.fruit_only)


def check_option(name: str, value: object) -> Any:
    """An option's value as it is kept. The machine's design is checked later, as a whole."""
    option = OPTIONS[name]
    is_blank = value is None or (isinstance(value, str) and not value.strip())
    if is_blank and option.can_be_blank:
        return None
    with about_option(name):
        return flag(value, name) if option.kind == "flag" else option.check(value)


def same_value(one: object, other: object) -> bool:
    """Whether two values of an option are the same. True is not 1 here."""
    kinds = (bool, CountedReels, CountedWeights)
    return all(isinstance(one, kind) == isinstance(other, kind) for kind in kinds) and one == other


def settings_for(machine: Machine | Mystery) -> dict[str, Any]:
    """The options that show a machine from a file in the dialog as it was before it was saved."""
    settings: dict[str, Any] = dict.fromkeys(PER_MACHINE_OPTIONS)
    if isinstance(machine, Mystery):
        return settings | {"machine": machine}
    own = fruit_options(machine)
    if own is None:
        return settings | {"machine": preset_name(machine) or machine}
    fruit = preset("fruit")
    usual = vars(FruitOptions()) | {"name": fruit.name, "credit": fruit.chips}
    found = vars(own) | {"name": machine.name, "credit": machine.chips}
    for name, value in found.items():
        if _own_copy(value) != usual[name]:
            settings[name] = _own_copy(value)
    return settings | {"machine": "fruit"}
