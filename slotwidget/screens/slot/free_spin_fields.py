"""The four fields of the Options tab that add up to the one option, `free_spins`."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.play.options import Options
from slotwidget.screens.slot.protocol import Fields

NAMES = ("free_spins", "scatter", "free_multiplier", "retrigger")

_NONE = "none"
_AWARD = re.compile(r"([0-9]{1,9}) *[=:] *([0-9]{1,9})")


def written(options: Options) -> Fields:
    terms = options.free_spins or {}
    return {
        "free_spins": _NONE if options.free_spins is False else _as_text(terms.get("awards", {})),
        "scatter": str(terms.get("scatter", "")),
        "free_multiplier": str(terms.get("multiplier", "")),
        "retrigger": terms.get("retrigger", defaults(options.base)["retrigger"]),
    }


def defaults(machine: Machine) -> Fields:
    terms = machine.free_spins
    return {
        "free_spins": _as_text(terms.awards) if terms else _NONE,
        "scatter": terms.scatter if terms else "",
        "free_multiplier": str(terms.multiplier if terms else 1),
        "retrigger": not terms or terms.retrigger,
    }


def read(fields: Fields, options: Options) -> dict[str, Any] | Literal[False] | None:
    """Just what differs from the machine's own. Any reels that Python gave them are kept."""
    awards, own = fields["free_spins"].strip(), options.base.free_spins
    if awards.casefold() in (_NONE, "no", "0", "-"):
        return False if own else None
    typed = {
        "awards": awards and _awards(awards),
        "scatter": fields["scatter"].strip(),
        "multiplier": (factor := fields["free_multiplier"].strip()) and typed_whole(factor),
        "reels": (options.free_spins or {}).get("reels", ""),
    }
    terms = {key: value for key, value in typed.items() if value != ""}
    if terms and not own and not (typed["awards"] and typed["scatter"]):
        raise SlotError("Free spins need both a scatter and awards, such as 3=10.")
    if (terms or own) and fields["retrigger"] != defaults(options.base)["retrigger"]:
        terms["retrigger"] = fields["retrigger"]
    return terms or None


def _awards(text: str) -> dict[int, int]:
    pairs = _AWARD.findall(text)
    if _AWARD.sub("", text).strip(" ,;") or not pairs:
        raise SlotError(
            f"Cannot read {shown(text)}. Write how many in view give how many spins: 3=10, 4=15"
        )
    awards = {int(seen): int(spins) for seen, spins in pairs}
    if len(awards) < len(pairs):
        raise SlotError("There are two awards for the same number in view.")
    return awards


def _as_text(awards: Mapping[Any, Any]) -> str:
    return ", ".join(f"{seen}={spins}" for seen, spins in awards.items())
