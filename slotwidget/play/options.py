"""The options of the dialog, each checked by itself. `design` adds them up to a machine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from slotwidget.catalog.fruit import FruitOptions, fruit_options
from slotwidget.catalog.mysteries import Mystery, advertised
from slotwidget.catalog.presets import preset, preset_name
from slotwidget.common.checks import flag, whole
from slotwidget.common.draws import check_seed
from slotwidget.common.errors import SlotError, about_option
from slotwidget.common.names import clean_name, labelled
from slotwidget.common.wording import shown
from slotwidget.machine import limits
from slotwidget.machine.features import PLAIN
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.game import check_max_pulls
from slotwidget.play.report import check_display

FRUIT_MAX_PULLS = 999
FRUIT_ONLY = ("symbols", "shuffle", "diagonals")
FRUIT_ARGUMENTS = tuple(each.name for each in fields(FruitOptions))
SHAPING = (
    *FRUIT_ARGUMENTS,
    "reels",
    "name",
    "rows",
    "lines",
    "stake",
    "wild",
    *PLAIN,
)  # the machine
DESIGN = (*SHAPING, "credit", "max_pulls")  # all that goes with a machine


class CountedReels(tuple[Reel, ...]):
    """A table from the dialog, of how many of each symbol there are. Its order means nothing."""


class CountedWeights(str):
    """Weights from the dialog, which every row is meant to follow."""


@dataclass(frozen=True)
class Options:
    """What a player has chosen. None stands for the machine's own."""

    machine: str | Machine | Mystery = "fruit"
    symbols: Any = None
    weights: Any = None
    paytable: Any = None
    shuffle: int | None = None
    diagonals: bool | None = None
    reels: tuple[Reel, ...] | None = None
    name: str | None = None
    rows: int | None = None
    lines: Any = None
    stake: int | None = None
    wild: str | None = None
    ways: bool | None = None
    both_ways: bool | None = None
    wild_multiplier: int | None = None
    expanding_wild: bool | None = None
    free_spins: dict[str, Any] | Literal[False] | None = None  # laid over the machine's own
    credit: int | None = None
    max_pulls: int | None = None
    seed: int | None = 0
    display: Any = field(default_factory=lambda: ["summary"])
    seed_was_set: bool = False  # so that the dialog shows a 0 only if somebody asked for it

    def changed(self, changes: Mapping[str, Any]) -> Options:
        """These options with some changed. A different machine comes with its own."""
        kept = self
        if not same(machine := changes.get("machine", self.machine), self.machine):
            # The same seed on the machine as advertised would show what a mystery has changed.
            secret = self.mystery or (isinstance(machine, Mystery) and self.seed_was_set)
            seed = None if secret else self.seed
            kept = Options(seed=seed, display=self.display, seed_was_set=self.seed_was_set)
        kept = replace(kept, seed_was_set=kept.seed_was_set or "seed" in changes)
        return replace(kept, **{name: check_option(name, value) for name, value in changes.items()})

    @property
    def base(self) -> Machine:
        """The machine before any option is laid over it."""
        if isinstance(self.machine, Mystery):
            return self.machine.machine
        return preset(self.machine) if isinstance(self.machine, str) else self.machine

    @property
    def is_fruit(self) -> bool:
        return self.mystery is None and fruit_options(self.base) is not None

    @property
    def is_edited(self) -> bool:
        return any(getattr(self, name) is not None for name in SHAPING)

    @property
    def mystery(self) -> Mystery | None:
        return self.machine if isinstance(self.machine, Mystery) else None

    @property
    def opening_chips(self) -> int:
        return self.base.chips if self.credit is None else self.credit

    @property
    def pull_limit(self) -> int | None:
        return self.max_pulls or (FRUIT_MAX_PULLS if self.is_fruit else None)


OPTION_NAMES = ("machine", *DESIGN, "seed", "display")


def settings_for(machine: Machine | Mystery) -> dict[str, Any]:
    """The options that show a machine from a file in the dialog as it was before it was saved."""
    blank: dict[str, Any] = dict.fromkeys(DESIGN)
    if isinstance(machine, Mystery):
        return blank | {"machine": machine}
    if own := fruit_options(machine):
        usual = vars(FruitOptions()) | {
            "name": preset("fruit").name,
            "credit": preset("fruit").chips,
        }
        found = vars(own) | {"name": machine.name, "credit": machine.chips}
        chosen = {
            key: each for key, value in found.items() if (each := _own_copy(value)) != usual[key]
        }
        return blank | chosen | {"machine": "fruit"}
    return blank | {"machine": preset_name(machine) or machine}


def same(one: object, other: object) -> bool:
    """Whether two values of an option are the same. True is not 1 here."""
    kinds = (bool, CountedReels, CountedWeights)
    return all(isinstance(one, kind) == isinstance(other, kind) for kind in kinds) and one == other


def check_option(name: str, value: Any) -> Any:
    """An option's value as it is kept. The machine's design is checked later, as a whole."""
    with about_option(name):
        if name == "machine":
            preset(value) if isinstance(value, str) else advertised(value)
            return value
        if name == "display":
            levels = check_display("summary" if value is None else value)
            return tuple(levels) if isinstance(value, tuple) else levels
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        if name == "reels":
            return value if isinstance(value, CountedReels) else check_reels(value)[0]
        if name == "name":
            return clean_name(value, "The name", limits.TITLE_LENGTH)
        if name == "wild":
            return "none" if value is False else clean_name(value, "The wild")
        if name == "rows":
            return whole(value, "The number of rows", 1, limits.ROWS)
        if name == "stake":
            return whole(value, "The stake", 1, limits.STAKE)
        if name in ("ways", "both_ways", "expanding_wild"):
            return flag(value, name)
        if name == "wild_multiplier":
            return whole(value, "The wild's multiplier", 1, limits.MULTIPLIER)
        if name == "free_spins" and value is not False and not isinstance(value, Mapping):
            raise SlotError(f"free_spins must be a mapping, or False for none, not {shown(value)}.")
        if name == "credit":
            return whole(value, "The credit")
        if name == "max_pulls":
            return check_max_pulls(value)
        if name == "seed":
            return check_seed(value)
        return _own_copy(value)


def _own_copy(value: Any) -> Any:
    """A plain value that the caller cannot change afterwards."""
    if (named := labelled(value)) is not None:
        return named
    if hasattr(value, "tolist"):  # from NumPy or pandas
        return value.tolist()
    return list(value) if isinstance(value, list) else value
