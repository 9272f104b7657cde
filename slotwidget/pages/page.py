"""The base of every kind of page."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from slotwidget.screens.screen import Screen

# The kind "slot" is the class SlotPage in slot_page.py, and is drawn by the bundle slot.js.
Kind: TypeAlias = Literal["slot", "worksheet", "exercise", "mancala", "setup", "inspector"]

S = TypeVar("S", bound=Screen)


class Page(ABC, Generic[S]):
    """A screen, opened from a recipe of plain JSON, whose game can be kept as plain JSON."""

    KIND: ClassVar[Kind]

    def __init__(self, recipe: dict[str, Any]) -> None:
        self.recipe = recipe
        self.screen = self._opened()

    @property
    @abstractmethod
    def title(self) -> str: ...

    def still(self) -> dict[str, Any]:
        """The state from which the page is drawn until Python is there."""
        return self.screen.state

    @abstractmethod
    def kept(self) -> dict[str, Any]:
        """The visitor's work so far, for their browser to store."""

    @abstractmethod
    def restore(self, kept: dict[str, Any]) -> None:
        """Carry on from what was `kept`."""

    @abstractmethod
    def _opened(self) -> S:
        """A new screen, from the recipe."""


class PageWithLinks(Page[S]):
    """A page whose address can hold what is on it, after the #."""

    @abstractmethod
    def link(self) -> str:
        """The fragment that opens what is on the page now."""

    @abstractmethod
    def linked(self, fragment: str) -> "PageWithLinks[S]":
        """The page that a link opens."""
