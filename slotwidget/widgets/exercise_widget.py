"""Predictions and exercises, as widgets."""

from typing import Any

from slotwidget.classroom.exercises.checking import exercise_problem
from slotwidget.experiments.sources import Source
from slotwidget.screens.bundles import bundle
from slotwidget.screens.exercise_screen import ExerciseScreen
from slotwidget.widgets.bridge import ScreenWidget
from slotwidget.widgets.still import prompt_still
from slotwidget.widgets.traits import Setting


def exercise(
    source: Source, question: str | None = None, text: str | None = None, **names: Any
) -> "ExerciseWidget":
    """A widget with an answer box, Check and Hint, and then the working and the picture.

    The arguments are those of `ask`. Without `text`, the question is put into plain English.

    >>> task = sw.exercise(sw.dice(2), "P(sum(reels) = 7)")
    >>> task.typed = "6/36"
    >>> task.correct
    True
    """
    problem = exercise_problem(source, question, text, names)
    return ExerciseWidget(ExerciseScreen(problem, is_prediction=False))


def predict(
    source: Source, question: str | None = None, text: str | None = None, **names: Any
) -> "ExerciseWidget":
    """A widget that takes a guess, and only then shows the truth beside it.

    The arguments are those of `exercise`, and it too keeps `typed` and `correct`.

    >>> sw.predict(sw.dice(2), "P(sum(dice) = 7)")
    <Predict: What is the chance that the sum of the dice is 7?>
    """
    problem = exercise_problem(source, question, text, names)
    return ExerciseWidget(ExerciseScreen(problem, is_prediction=True))


class ExerciseWidget(ScreenWidget[ExerciseScreen]):
    _esm = bundle("exercise.js")

    typed = Setting("The last answer that was checked.")
    correct = Setting("Whether that was right; None until there has been a try.", sync=False)

    def __init__(self, screen: ExerciseScreen) -> None:
        super().__init__(lambda _: screen, {})

    def __repr__(self) -> str:
        return f"<{self._title}: {self._screen.exercise.text}>"

    @property
    def _title(self) -> str:
        return "Predict" if self._screen.is_prediction else "Exercise"

    def _still(self) -> str:
        return prompt_still(self._title, self._screen.exercise.text)
