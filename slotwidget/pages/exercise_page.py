"""The page of an exercise or a prediction. Its recipe is its problem."""

from typing import Any

from slotwidget.experiments.sources import problem_from_keys, problem_to_keys
from slotwidget.pages.page import Page
from slotwidget.screens.exercise_screen import ExerciseScreen


class ExercisePage(Page[ExerciseScreen]):
    KIND = "exercise"

    @staticmethod
    def like(screen: ExerciseScreen) -> "ExercisePage":
        """A page with the same problem, and none of the answers that were typed."""
        problem = problem_to_keys(screen.exercise.problem)
        return ExercisePage({"problem": problem, "is_prediction": screen.is_prediction})

    @property
    def title(self) -> str:
        return self.screen.exercise.problem.experiment.name

    def kept(self) -> dict[str, Any]:
        return {}  # the view keeps the answer, as it does in a notebook

    def restore(self, kept: dict[str, Any]) -> None:
        pass

    def _opened(self) -> ExerciseScreen:
        problem = problem_from_keys(self.recipe["problem"])
        return ExerciseScreen(problem, is_prediction=self.recipe["is_prediction"])
