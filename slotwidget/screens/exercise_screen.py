"""An exercise or a prediction. Its answer stays in Python until the student has tried."""

import json
from collections.abc import Mapping, Sequence
from hashlib import shake_256
from typing import Any, ClassVar, TypedDict

from slotwidget.classroom.exercises.checking import Verdict, how_it_is_read, markable, verdict_on
from slotwidget.classroom.exercises.hints import hint_for
from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.common.errors import SlotError
from slotwidget.questions.experiment import Experiment, Table
from slotwidget.questions.problem import Problem
from slotwidget.screens.answer_view import Answer, answer_for
from slotwidget.screens.screen import Screen


class Marked(TypedDict):
    correct: bool
    tried: bool
    message: str


class Reading(TypedDict):
    isReadable: bool
    text: str


class Prompt(TypedDict):
    text: str
    isYesOrNo: bool
    hint: str


class Snapshot(Prompt):
    revision: int
    key: str  # under which the browser keeps the student's work
    isPrediction: bool
    source: str
    hasOwnText: bool  # which may leave the student to find the model that the source names
    symbols: Sequence[str]
    givens: Sequence[Table]
    typed: str
    marked: Marked | None
    hasTried: bool


class State(TypedDict, total=False):
    _snapshot: Snapshot


def draft_key(*facts: object) -> str:
    """A short name for a question's draft. Browsers hold these, so it may never change."""
    return shake_256(json.dumps(facts).encode()).hexdigest(8)


def _work_key(problem: Problem, is_prediction: bool) -> str:
    """It rests on the teacher's words and numbers alone, since a new release may change ours."""
    names = {name: "" if callable(each) else str(each) for name, each in problem.names.items()}
    experiment = problem.experiment.to_keys()
    return draft_key(is_prediction, experiment, problem.ask, problem.text, names, problem.seen)


def reading_of(experiment: Experiment, typed: str, is_yes_or_no: bool) -> Reading:
    """How some text is read. It does not depend on the answer, and so cannot give that away."""
    reading = how_it_is_read(experiment, typed, is_yes_or_no)
    return Reading(isReadable=reading.is_readable, text=reading.text)


class Exercise:
    """One student's attempts at one problem, whether it stands alone or on a worksheet."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._solution = markable(problem)
        self.text = problem.text or self._solution.english
        self.is_yes_or_no = isinstance(self._solution.value, bool)
        self.typed, self.has_tried = "", False
        self._verdict: Verdict | None = None

    @property
    def prompt(self) -> Prompt:
        return Prompt(text=self.text, isYesOrNo=self.is_yes_or_no, hint=hint_for(self._solution))

    @property
    def marked(self) -> Marked | None:
        """The verdict on the last answer, if there has been one."""
        if verdict := self._verdict:
            return Marked(correct=verdict.correct, tried=verdict.tried, message=verdict.message)
        return None

    def check(self, typed: str) -> None:
        if len(typed) > LONGEST:
            raise SlotError(f"An answer can have at most {LONGEST} characters.")
        self.typed, self._verdict = typed, verdict_on(self._solution, typed)
        if self._verdict.tried:
            self.has_tried = True

    def solution(self, width: float) -> Answer:
        if not self.has_tried:
            raise SlotError("Give an answer of your own first.")
        return answer_for(self._solution, None, width)


class ExerciseScreen(Screen):
    OPTIONS = ("typed", "correct")
    SWITCHES: ClassVar = {}
    MOVES = ()

    def __init__(self, problem: Problem, *, is_prediction: bool) -> None:
        self.exercise, self.is_prediction = Exercise(problem), is_prediction
        self._shown: object = None  # what the last snapshot was made from
        super().__init__({})

    def on_check(self, typed: str) -> None:
        with self.lock:
            self._check(typed)
            self.publish()

    def on_restore(self, typed: str) -> None:
        """Check the answer that the browser kept, unless a newer one has been given."""
        with self.lock:
            if not self.exercise.typed:
                self.on_check(typed)

    def on_clear(self) -> None:
        with self.lock:
            self.exercise = Exercise(self.exercise.problem)
            self.publish()

    def on_reading(self, typed: str) -> Reading:
        return reading_of(self.exercise.problem.experiment, typed, self.exercise.is_yes_or_no)

    def on_solution(self, width: float) -> Answer:
        return self.exercise.solution(width)

    def _option(self, name: str) -> Any:
        if name == "typed":
            return self.exercise.typed
        marked = self.exercise.marked
        return marked["correct"] if marked and marked["tried"] else None

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        if "correct" in options:
            raise SlotError("correct follows from the answer. Set typed.")
        given = options.get("typed", self.exercise.typed)
        typed = "" if given is None else str(given)
        if typed != self.exercise.typed:
            self._check(typed)
        return []

    def _check(self, typed: str) -> None:
        is_settled = self.is_prediction and self.exercise.has_tried
        if is_settled and typed != self.exercise.typed:
            raise SlotError("A prediction cannot be changed once the truth is out.")
        self.exercise.check(typed)

    def changed_state(self, afresh: bool) -> State:
        exercise, experiment = self.exercise, self.exercise.problem.experiment
        standing = (exercise.typed, exercise.marked, exercise.has_tried)
        if self._shown == standing and not afresh:
            return {}
        self._shown = standing
        self.revision += 1
        snapshot = Snapshot(
            **exercise.prompt,
            revision=self.revision,
            key=_work_key(exercise.problem, self.is_prediction),
            isPrediction=self.is_prediction,
            source=experiment.name,
            hasOwnText=bool(exercise.problem.text),
            symbols=experiment.words.labels,
            givens=experiment.givens(),
            typed=exercise.typed,
            marked=exercise.marked,
            hasTried=exercise.has_tried,
        )
        if self.is_prediction:
            snapshot["hint"] = ""
        return {"_snapshot": snapshot}
