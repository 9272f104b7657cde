"""Names of symbols and groups, which ignore letter case and stray spaces."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from slotwidget.common.checks import is_whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown, suggestion

LONGEST_LABEL = 40

_EMOJI_STYLE = "\ufe0f"  # invisible, and keyboards differ on whether they type it


def clean_name(value: object, what: str = "A symbol", longest: int = LONGEST_LABEL) -> str:
    """A name as it is shown. A whole number stands for its digits."""
    if is_whole(value):
        value = shown(int(value))  # type: ignore[call-overload]
    if not isinstance(value, str):
        raise SlotError(f"{what} must be text, not {shown(value)}.")
    name = unicodedata.normalize("NFC", " ".join(value.split()))
    if not name:
        raise SlotError(f"{what} cannot be empty.")
    if len(name) > longest:
        raise SlotError(f"{what} can have at most {longest} characters: {shown(name)} has more.")
    if not name.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise SlotError(f"{what} cannot hold control characters, as {shown(name)} does.")
    return name


def labelled(values: Any) -> dict[Any, Any] | None:
    """A mapping, or a pandas Series with labels of its own, as a dict. None for anything else."""
    is_series = hasattr(values, "items") and getattr(values, "ndim", 0) == 1
    if is_series and list(values.index) != list(range(len(values))):
        distinct_names(values.index)
        return dict(zip(values.index, values.tolist(), strict=True))
    return dict(values) if isinstance(values, Mapping) else None


def name_key(name: str) -> str:
    """The form of a name that all its spellings share."""
    return unicodedata.normalize("NFKC", name).casefold().replace(_EMOJI_STYLE, "")


class Names:
    """Some known names, each under the first spelling that was met."""

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings: dict[str, str] = {}
        for name in names:
            self._spellings.setdefault(name_key(name), name)

    @property
    def all(self) -> tuple[str, ...]:
        """Every name, in the order that they were met."""
        return tuple(self._spellings.values())

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._spellings

    def find(self, name: object) -> str:
        """The known spelling of a name."""
        typed = clean_name(name)
        if typed not in self:
            raise SlotError(f"No reel has the symbol {typed!r}. {suggestion(typed, self.all)}")
        return self._spellings[name_key(typed)]


def distinct_names(
    values: Iterable[object], what: str = "A symbol", longest: int = LONGEST_LABEL
) -> list[str]:
    """Clean names, of which no two are spellings of the same one."""
    names: dict[str, str] = {}
    for value in values:
        name = clean_name(value, what, longest)
        if name_key(name) in names:
            raise SlotError(f"{name!r} is named twice. Letter case makes no difference.")
        names[name_key(name)] = name
    return list(names.values())
