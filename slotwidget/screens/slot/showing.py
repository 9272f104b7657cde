"""A teacher's control over what shows: the tabs, the menu's machines and the question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.catalog.presets import PRESETS
from slotwidget.common.checks import choice, items
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.machine import Machine, is_free
from slotwidget.questions.problem import Problem
from slotwidget.questions.reader import read_question
from slotwidget.screens.slot.protocol import Tab

TABS: tuple[Tab, ...] = get_args(Tab)

_WITH_ANSWERS = {"Odds", "Ask", "Simulate"}
_ABOUT_PRIZES = {"Odds", "Simulate"}
_TAB_OF_COMMAND = {
    "odds": "Odds",
    "ask/answer": "Ask",
    "ask/tally": "Ask",
    "simulate": "Simulate",
    "run": "Options",
    "continue": "Options",
    "open": "Options",
    "preview": "Options",
    "slide": "Options",
    "save_page": "Options",
}
_MOST_MACHINES = 30


@dataclass(frozen=True)
class Showing:
    """The parts of the screen that a lesson shows. None stands for all of them."""

    tabs: list[Tab] | None = None
    machines: list[MachineLike] | None = None
    question: str = ""

    def changed(self, changes: Mapping[str, Any]) -> "Showing":
        checked = {name: _CHECKS[name](value) for name, value in changes.items()}
        return replace(self, **checked)

    @property
    def gives_answers(self) -> bool:
        """With every tab of theory hidden, no other part of the screen gives an exact figure."""
        return not _WITH_ANSWERS.isdisjoint(self.tabs or TABS)

    @property
    def menu(self) -> dict[str, MachineLike]:
        """The menu's machines, by the key with which a view chooses each."""
        listed = PRESETS if self.machines is None else self.machines
        menu: dict[str, MachineLike] = {}
        for place, machine in enumerate(listed):
            # No name can hold a NUL, so this key is never the title of a player's own design.
            key = machine if isinstance(machine, str) else f"\0{place}"
            menu[key] = machine
        return menu

    def allows(self, command: str, coach: bool) -> bool:
        if command in ("bands", "advice"):
            return self.gives_answers or coach
        tab = _TAB_OF_COMMAND.get(command)
        return tab is None or tab in (self.tabs or TABS)

    def suited_to(self, machine: Machine, is_a_new_question: bool) -> "Showing":
        """A question that the machine cannot be asked is refused if new, and otherwise dropped."""
        try:
            if self.question:
                read_question(Problem(SlotMachine(machine), self.question))
        except SlotError:
            if is_a_new_question:
                raise
            return replace(self, question="")
        return self

    def tabs_for(self, machine: Machine) -> list[Tab]:
        unsuited = _ABOUT_PRIZES if is_free(machine) else set()
        return [tab for tab in self.tabs or TABS if tab not in unsuited] or ["Play"]


SHOWING = tuple(each.name for each in fields(Showing))


def _check_question(value: object) -> str:
    if not isinstance(value, str | None):
        raise SlotError(f'The question is text, such as "P(win)", not {shown(value)}.')
    return value or ""


def _check_tabs(value: object) -> list[str] | None:
    if value is None:
        return None
    names = [tab.casefold() for tab in TABS]
    tabs = [choice(tab, names, "tab").capitalize() for tab in items(_split(value), "tabs", 20)]
    if not tabs:
        raise SlotError(f"Show at least one tab of {', '.join(TABS)}.")
    return list(dict.fromkeys(tabs))


def _check_machines(value: object) -> list[MachineLike] | None:
    if value is None:
        return None
    machines = []
    for machine in items(_split(value), "machines", _MOST_MACHINES):
        advertised(machine)  # refuses whatever stands for no machine
        machines.append(
            choice(machine, PRESETS, "machine") if isinstance(machine, str) else machine
        )
    return list(dict.fromkeys(machines))


def _split(value: object) -> object:
    """The words of text such as 'Play, Ask'. Anything else is handed back."""
    return value.replace(",", " ").split() if isinstance(value, str) else value


_CHECKS: dict[str, Callable[[object], Any]] = {
    "question": _check_question,
    "tabs": _check_tabs,
    "machines": _check_machines,
}
