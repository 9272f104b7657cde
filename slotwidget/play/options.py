"""The options of the dialog, and the machine and terms of play that they add up to."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from slotwidget.catalog.fruit import FruitOptions, build_fruit, fruit_options, is_paytable_text
from slotwidget.catalog.mysteries import Mystery, advertised
from slotwidget.catalog.presets import preset
from slotwidget.catalog.weights import reweighted
from slotwidget.common.checks import whole
from slotwidget.common.draws import check_seed
from slotwidget.common.errors import SlotError, about_option
from slotwidget.machine.machine import Machine, check_reels
from slotwidget.machine.reel import Reel
from slotwidget.play.game import check_max_pulls
from slotwidget.play.report import check_display

FRUIT_MAX_PULLS = 999
FRUIT_ONLY = ("symbols", "shuffle", "diagonals")
_FRUIT_ARGUMENTS = tuple(each.name for each in fields(FruitOptions))
SHAPING = (*_FRUIT_ARGUMENTS, "reels")  # the options that shape the machine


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
    credit: int | None = None
    max_pulls: int | None = None
    seed: int | None = 0
    display: Any = field(default_factory=lambda: ["summary"])

    def changed(self, changes: Mapping[str, Any]) -> Options:
        """These options with some changed. A different machine comes with its own."""
        kept = self
        if not same(changes.get("machine", self.machine), self.machine):
            kept = Options(seed=self.seed, display=self.display)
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
    def mystery(self) -> Mystery | None:
        return self.machine if isinstance(self.machine, Mystery) else None

    @property
    def opening_chips(self) -> int:
        return self.base.chips if self.credit is None else self.credit

    @property
    def pull_limit(self) -> int | None:
        return self.max_pulls or (FRUIT_MAX_PULLS if self.is_fruit else None)

    def build(self, notify: Callable[[str], None]) -> Machine:
        """The machine to play. `notify` hears of any list that had to be mended."""
        for name in SHAPING if self.mystery else ():
            if getattr(self, name) is not None:
                with about_option(name):
                    raise SlotError(
                        f"A mystery machine cannot be changed, so {name} does not apply."
                    )
        machine = self.base
        chosen = {
            name: value for name in _FRUIT_ARGUMENTS if (value := getattr(self, name)) is not None
        }
        own = fruit_options(machine)
        if own and self.reels is None:
            return build_fruit(replace(own, **chosen), notify) if chosen else machine
        for name in ("symbols", "shuffle") if own else FRUIT_ONLY:
            if name in chosen:
                with about_option(name):
                    other = "a table of reels" if own else machine.name
                    raise SlotError(f"{name} applies to the fruit machine, not to {other}.")

        changes = {"paytable": chosen.pop("paytable")} if is_paytable_text(self.paytable) else {}
        if own:  # numbers for its payment now go with the symbols on the new reels
            symbols = check_reels(self.reels)[1].all
            machine = build_fruit(
                replace(own, **chosen | {"symbols": symbols, "weights": None}), notify
            )
        elif "paytable" in chosen:
            with about_option("paytable"):
                raise SlotError(
                    f"{machine.name} takes pay table text, such as '{machine.rules[0]}'. "
                    "Bare numbers apply to the fruit machine."
                )
        if self.reels is not None:
            changes |= {"reels": self.reels, "lines": _lines_for(machine, len(self.reels))}
        with about_option("reels"):
            machine = machine.replace(**changes) if changes else machine
        with about_option("weights"):
            return reweighted(machine, self.weights) if "weights" in chosen else machine


def _lines_for(machine: Machine, reels: int) -> Sequence[Sequence[int]] | None:
    """The machine's lines or, for another number of reels, those of them that are straight."""
    if reels == len(machine.reels):
        return machine.lines
    return [line[:1] * reels for line in machine.lines if len(set(line)) == 1] or None


OPTION_NAMES = tuple(each.name for each in fields(Options))


def same(one: object, other: object) -> bool:
    """Whether two values of an option are the same. True is not 1 here."""
    return isinstance(one, bool) == isinstance(other, bool) and one == other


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
            return check_reels(value)[0]
        if name == "credit":
            return whole(value, "The credit")
        if name == "max_pulls":
            return check_max_pulls(value)
        if name == "seed":
            return check_seed(value)
        return _own_copy(value)


def _own_copy(value: Any) -> Any:
    """A plain value that the caller cannot change afterwards."""
    if hasattr(value, "tolist"):  # from NumPy or pandas
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, list) else value
