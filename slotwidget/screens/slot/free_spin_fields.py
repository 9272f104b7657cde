"""The five fields of the Options tab that add up to the one option, `free_spins`."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.common.wording import shown
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.reel_tables import reels_from_table
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import BySymbol, Reel
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.options import Options, means_none
from slotwidget.screens.slot.reel_field import first_rows, stops_as_text

_NONE = "none"
_AWARD = re.compile(r"([0-9]{1,9}) *[=:] *([0-9]{1,9})")


class FreeSpinFields(TypedDict):
    free_spins: str  # the awards
    scatter: str
    free_multiplier: str
    retrigger: bool | None
    free_reels: str


NAMES = tuple(FreeSpinFields.__annotations__)


def write(options: Options) -> FreeSpinFields:
    """The fields' contents for these options."""
    terms = options.free_spins or {}
    awards = _awards_as_text(terms.get("awards", {}))
    reels = ""
    if "reels" in terms:
        reels = stops_as_text(check_reels(terms["reels"])[0]) if terms["reels"] else _NONE
    return {
        "free_spins": _NONE if options.free_spins is False else awards,
        "scatter": str(terms.get("scatter", "")),
        "free_multiplier": str(terms.get("multiplier", "")),
        "retrigger": terms.get("retrigger"),
        "free_reels": reels,
    }


def defaults(base: Machine, built: Machine) -> FreeSpinFields:
    """The values that the fields stand for when they are empty."""
    own_reels = built.free_spins.reels if built.free_spins else None
    fields: FreeSpinFields = {
        "free_spins": _NONE,
        "scatter": "",
        "free_multiplier": "1",
        "retrigger": True,
        "free_reels": first_rows(own_reels) if own_reels else _NONE,
    }
    if terms := base.free_spins:
        fields["free_multiplier"] = str(terms.multiplier)
        fields["retrigger"] = terms.retrigger
        if terms.scatter in built.symbols:  # they go when their scatter leaves the reels
            fields["free_spins"] = _awards_as_text(terms.awards)
            fields["scatter"] = terms.scatter
    return fields


def read(fields: FreeSpinFields, options: Options) -> dict[str, Any] | Literal[False] | None:
    """The terms that are laid over the machine's own."""
    own = options.base.free_spins
    awards = fields["free_spins"].strip()
    scatter = fields["scatter"].strip()
    multiplier = fields["free_multiplier"].strip()
    reels = fields["free_reels"]
    if means_none(awards) or awards == "0":
        return False if own else None

    terms: dict[str, Any] = {}
    if awards:
        terms["awards"] = _read_awards(awards)
    if scatter:
        terms["scatter"] = scatter
    if multiplier:
        with about_option("free_multiplier"):
            number = typed_whole(multiplier)
            terms["multiplier"] = whole(number, "The multiplier", 1, limits.MULTIPLIER)
    if reels.strip():
        with about_option("free_reels"):
            terms["reels"] = None if means_none(reels) else _read_reels(reels)
    if terms and not own and not (awards and scatter):
        with about_option("scatter" if awards else "free_spins"):
            raise SlotError("Free spins need both a scatter and awards, such as 3=10.")
    if (terms or own) and fields["retrigger"] is not None:
        terms["retrigger"] = fields["retrigger"]
    return terms or None


def _read_reels(text: str) -> list[Reel]:
    """Counts become strips, since free spins look at every row for their scatter."""
    reels = reels_from_table(table_from_text(text))
    return [Reel.from_counts(reel) if isinstance(reel, BySymbol) else reel for reel in reels]


def _read_awards(text: str) -> dict[int, int]:
    pairs = _AWARD.findall(text)
    left_over = _AWARD.sub("", text).strip(" ,;")
    if left_over or not pairs:
        raise SlotError(
            f"Cannot read {shown(text)}. Write how many in view give how many spins: 3=10, 4=15"
        )
    awards = {int(seen): int(spins) for seen, spins in pairs}
    if len(awards) < len(pairs):
        raise SlotError("There are two awards for the same number in view.")
    return awards


def _awards_as_text(awards: Mapping[int, int]) -> str:
    return ", ".join(f"{seen}={spins}" for seen, spins in awards.items())
