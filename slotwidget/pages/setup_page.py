"""The page of `AskWidget`. Its recipe, and its link, are a set-up and a question."""

from typing import Any

from slotwidget.pages import links
from slotwidget.pages.page import PageWithLinks
from slotwidget.screens.setup_screen import SetupScreen


class SetupPage(PageWithLinks[SetupScreen]):
    KIND = "setup"

    @property
    def title(self) -> str:
        return "Ask a probability question"

    def kept(self) -> dict[str, Any]:
        return problem_on(self.screen)

    def restore(self, kept: dict[str, Any]) -> None:
        self.screen.configure(kept)

    def link(self) -> str:
        return links.fragment_for(problem_on(self.screen), links.PROBLEM)

    def linked(self, fragment: str) -> "SetupPage":
        return SetupPage(links.terms_in(fragment, links.PROBLEM))

    def _opened(self) -> SetupScreen:
        return SetupScreen(self.recipe)


def problem_on(screen: SetupScreen) -> dict[str, Any]:
    return {name: screen.read(name) for name in screen.OPTIONS}
