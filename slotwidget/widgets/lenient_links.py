"""A linked control stays put when it has no position for a value, as a slider has none for text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import traitlets


@dataclass(frozen=True)
class _LenientLink:
    update: Callable[[Any], None]
    control: tuple[traitlets.HasTraits, str]

    def __call__(self, change: Any) -> None:
        before = getattr(*self.control)
        try:
            self.update(change)
        except traitlets.TraitError:
            if getattr(*self.control) != before:  # it took the value, so its observer is at fault
                raise


def lenient(observer: Any, widget: traitlets.HasTraits) -> Any:
    """The observer, wrapped to ignore its control's refusal if it belongs to a link."""
    link = getattr(observer, "__self__", None)
    if not isinstance(link, traitlets.link | traitlets.directional_link):
        return observer
    control = link.target if link.source[0] is widget else link.source
    return _LenientLink(observer, control)
