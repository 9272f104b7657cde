"""A teacher's control over what shows: the tabs, the menu's machines and the question."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

from slotwidget.catalog.mysteries import Mystery, advertised
from slotwidget.catalog.presets import PRESETS
from slotwidget.common.checks import choice, items
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine, is_free
from slotwidget.questions.reader import read_question
from slotwidget.screens.slot.protocol import Tab

TABS: tuple[Tab, ...] = get_args(Tab)

_WITH_ANSWERS = {"Odds", "Ask", "Simulate"}
_ABOUT_PRIZES = {"Odds", "Simulate"}
_TAB_OF_COMMAND = {
    "odds": "Odds",
    "ask": "Ask",
    "tally": "Ask",
    "simulate": "Simulate",
    "preview": "Options",
    "slide": "Options",
    "save_page": "Options",
}
_MOST_MACHINES = 30


@dataclass(frozen=True)
class Showing:
    tabs: list[Tab] | None = None
    machines: list[str | Machine | Mystery] | None = None
    question: str = ""

    def changed(self, changes: Mapping[str, Any]) -> "Showing":
        return replace(self, **{name: _checked(name, value) for name, value in changes.items()})

    @property
    def gives_answers(self) -> bool:
        """With every tab of theory hidden, no other part of the screen gives an exact figure."""
        return not _WITH_ANSWERS.isdisjoint(self.tabs or TABS)

    @property
    def menu(self) -> dict[str, str | Machine | Mystery]:
        """By the key with which a view chooses each."""
        listed = PRESETS if self.machines is None else self.machines
        return {
            each if isinstance(each, str) else f"\0{at}": each for at, each in enumerate(listed)
        }

    def allows(self, command: str, coach: bool) -> bool:
        if command in ("bands", "advice"):
            return self.gives_answers or coach
        return _TAB_OF_COMMAND.get(command) in (None, *(self.tabs or TABS))

    def suited_to(self, machine: Machine, is_a_new_question: bool) -> "Showing":
        """A question that the machine cannot be asked is refused if new, and otherwise dropped."""
        try:
            if self.question:
                read_question(machine, self.question, {})
        except SlotError:
            if is_a_new_question:
                raise
            return replace(self, question="")
        return self

    def tabs_for(self, machine: Machine) -> list[Tab]:
        unsuited = _ABOUT_PRIZES if is_free(machine) else set()
        return [tab for tab in self.tabs or TABS if tab not in unsuited] or ["Play"]


SHOWING = tuple(each.name for each in fields(Showing))


def _checked(name: str, value: Any) -> Any:
    if name == "question":
        if not isinstance(value, str | None):
            raise SlotError(f'The question is text, such as "P(win)", not {shown(value)}.')
        return value or ""
    if value is None:
        return None
    given = value.replace(",", " ").split() if isinstance(value, str) else value
    if name == "machines":
        return [*dict.fromkeys(map(_machine, items(given, "machines", _MOST_MACHINES)))]
    names = [tab.casefold() for tab in TABS]
    tabs = [choice(tab, names, "tab").capitalize() for tab in items(given, "tabs", 20)]
    if not tabs:
        raise SlotError(f"Show at least one tab of {', '.join(TABS)}.")
    return [*dict.fromkeys(tabs)]


def _machine(entry: Any) -> Any:
    if isinstance(entry, str):
        return choice(entry, PRESETS, "machine")
    advertised(entry)
    return entry
