"""The four fields of the Options tab that add up to the one option, `free_spins`."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.play.options import Options

_NONE = "none"
_WORDS_FOR_NONE = (_NONE, "no", "0", "-")
_AWARD = re.compile(r"([0-9]{1,9}) *[=:] *([0-9]{1,9})")


class FreeSpinFields(TypedDict):
    free_spins: str  # the awards
    scatter: str
    free_multiplier: str
    retrigger: bool


NAMES = tuple(FreeSpinFields.__annotations__)


def write(options: Options) -> FreeSpinFields:
    """The fields' contents for these options."""
    terms = options.free_spins or {}
    awards = _awards_as_text(terms.get("awards", {}))
    return {
        "free_spins": _NONE if options.free_spins is False else awards,
        "scatter": str(terms.get("scatter", "")),
        "free_multiplier": str(terms.get("multiplier", "")),
        "retrigger": terms.get("retrigger", defaults(options.base)["retrigger"]),
    }


def defaults(machine: Machine) -> FreeSpinFields:
    """The values that the fields stand for when they are empty."""
    terms = machine.free_spins
    if not terms:
        return {"free_spins": _NONE, "scatter": "", "free_multiplier": "1", "retrigger": True}
    return {
        "free_spins": _awards_as_text(terms.awards),
        "scatter": terms.scatter,
        "free_multiplier": str(terms.multiplier),
        "retrigger": terms.retrigger,
    }


def read(fields: FreeSpinFields, options: Options) -> dict[str, Any] | Literal[False] | None:
    """The terms that differ from the machine's own. Any reels that Python gave them are kept."""
    own = options.base.free_spins
    awards = fields["free_spins"].strip()
    scatter = fields["scatter"].strip()
    multiplier = fields["free_multiplier"].strip()
    if awards.casefold() in _WORDS_FOR_NONE:
        return False if own else None

    terms: dict[str, Any] = {}
    if awards:
        terms["awards"] = _read_awards(awards)
    if scatter:
        terms["scatter"] = scatter
    if multiplier:
        terms["multiplier"] = typed_whole(multiplier)
    if options.free_spins and "reels" in options.free_spins:
        terms["reels"] = options.free_spins["reels"]
    if terms and not own and not (awards and scatter):
        raise SlotError("Free spins need both a scatter and awards, such as 3=10.")
    if (terms or own) and fields["retrigger"] != defaults(options.base)["retrigger"]:
        terms["retrigger"] = fields["retrigger"]
    return terms or None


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
