"""The page that stands for a widget: the same settings, and none of the play so far."""

from typing import Any

from slotwidget.classroom.worksheets.worksheet import student_copy_text
from slotwidget.pages.exercise_page import ExercisePage
from slotwidget.pages.inspector_page import InspectorPage
from slotwidget.pages.mancala_page import MancalaPage, terms_of
from slotwidget.pages.page import Page
from slotwidget.pages.recipes import recipe_of
from slotwidget.pages.setup_page import SetupPage, problem_on
from slotwidget.pages.slot_page import SlotPage
from slotwidget.pages.worksheet_page import WorksheetPage
from slotwidget.screens.exercise_screen import ExerciseScreen
from slotwidget.screens.inspector.inspector_screen import InspectorScreen
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.screens.screen import Screen
from slotwidget.screens.setup_screen import SetupScreen
from slotwidget.screens.slot.controller import SlotScreen
from slotwidget.screens.worksheet_screen import WorksheetScreen


def page_for_screen(screen: Screen) -> Page[Any]:
    match screen:
        case SlotScreen():
            return SlotPage(recipe_of(screen))
        case ExerciseScreen():
            return ExercisePage.like(screen)
        case InspectorScreen():
            return InspectorPage.like(screen)
        case SetupScreen():
            return SetupPage(problem_on(screen))
        case MancalaScreen():
            return MancalaPage(terms_of(screen.game) | screen.switches)
        case WorksheetScreen():
            settings = {"attempt": screen.attempt, "animate": screen.read("animate")}
            return WorksheetPage({"sheet": student_copy_text(screen.sheet), "settings": settings})
    raise TypeError(f"{type(screen).__name__} has no kind of page.")
