"""Python's side of a page's web worker. js/src/page/worker.ts calls it, with JSON both ways."""

import json
from importlib import import_module
from typing import Any

from slotwidget.common.errors import SlotError
from slotwidget.pages.document import Parts, document
from slotwidget.pages.page import Kind, Page, PageWithLinks
from slotwidget.pages.recipes import recipe_of
from slotwidget.pages.slot_page import SlotPage


class Worker:
    """One widget's screen. A site's worker has one of these for each widget that has been shown."""

    def __init__(self, kind: Kind, recipe: str, *parts: str) -> None:
        module = import_module(f"slotwidget.pages.{kind}_page")  # just one, as each is slow to load
        self._page_class: type[Page[Any]] = getattr(module, f"{kind.title()}Page")
        self._recipe, self._parts = recipe, parts
        self._renewed: set[str] = set()
        self._kept_revision = 0

    def open(self, fragment: str, kept: str) -> str:
        """Begin with the game that was kept, else with the link's, else with the page's own."""
        page, notices = self._page_class(json.loads(self._recipe)), []
        if fragment and isinstance(page, PageWithLinks):
            try:
                page = page.linked(fragment)
            except SlotError as error:
                notices.append(f"This link cannot be used. {error} Here is the page without it.")
        if kept:
            try:
                page.restore(json.loads(kept))
            except Exception:  # else every reload would fail in the same way
                page = self._page_class(page.recipe)
                notices.append("The game that this browser kept is damaged, so this is a new one.")
        if isinstance(page, SlotPage):
            parts = Parts(*self._parts)
            page.screen.page_like = lambda like: document(SlotPage(recipe_of(like)), parts)
        self._page, self._kept_revision = page, page.screen.revision
        page.screen.listener = self._renewed.update
        news = {"opened": fragment, "state": page.screen.state, "notice": " ".join(notices)}
        return json.dumps(news)

    def receive(self, command: str) -> str:
        screen = self._page.screen
        reply = screen.receive(json.loads(command))
        state = {key: screen.state[key] for key in self._renewed}
        self._renewed.clear()
        return json.dumps({"state": state, "reply": reply})

    def keep(self) -> str:
        """The game, if it has changed, for the browser to store."""
        if self._kept_revision == self._page.screen.revision:
            return "{}"
        self._kept_revision = self._page.screen.revision
        try:
            return json.dumps({"kept": json.dumps(self._page.kept())})
        except SlotError as error:
            return json.dumps({"notice": f"This game will not outlive a reload. {error}"})

    def link(self) -> str:
        assert isinstance(self._page, PageWithLinks)
        try:
            return json.dumps({"link": self._page.link(), "kept": json.dumps(self._page.kept())})
        except SlotError as error:
            return json.dumps({"notice": str(error)})
