"""The Ask panel: a question's answer, working, picture and tally, for any experiment."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypedDict

from slotwidget.questions.estimating import Record
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.vocabulary import spelling
from slotwidget.screens.answer_view import Answer, answer_for
from slotwidget.screens.screen import Part
from slotwidget.screens.tally import Tally, tally_of


class Prompts(TypedDict):
    questions: Sequence[str]
    spellings: Sequence[str]  # of each symbol, in a question


class Fault(TypedDict):
    problem: str
    around: tuple[str, str, str]  # the question before the place, at it and after it


class Asked(TypedDict, total=False):
    answer: Answer
    fault: Fault


class Subject(Protocol):
    """The screen that holds the panel, and knows what is being played."""

    @property
    def experiment(self) -> Experiment: ...

    @property
    def is_only_advertised(self) -> bool:
        """Whether the trials may really come from something else, as a mystery's do."""

    def example_questions(self) -> list[str]: ...

    def played(self) -> tuple[int, Record]:
        """The number of trials so far, and their record."""

    def keep_question(self, question: str) -> None: ...


class AskPanel(Part):
    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def on_prompts(self) -> Prompts:
        spellings = [spelling(label) for label in self._subject.experiment.words.labels]
        return Prompts(questions=self._subject.example_questions(), spellings=spellings)

    def on_answer(
        self, question: str, width: float, kind: str | None = None, keep: bool = True
    ) -> Asked:
        """With `keep`, a sound question becomes the widget's own."""
        try:
            solution = _solution(self._subject.experiment, question)
        except QuestionError as error:
            return {"fault": fault_at(error)}
        answer = answer_for(solution, kind, width, self._subject.is_only_advertised)
        if keep:
            self._subject.keep_question(question)
        return {"answer": answer}

    def on_tally(self, question: str) -> Tally:
        subject = self._subject
        solution = _solution(subject.experiment, question)
        return tally_of(solution, *subject.played(), subject.is_only_advertised)


def fault_at(error: QuestionError) -> Fault:
    text, start, end = error.span
    return Fault(problem=error.problem, around=(text[:start], text[start:end], text[end:]))


@lru_cache(maxsize=8)
def _solution(experiment: Experiment, question: str) -> Solution:
    return Solution(Problem(experiment, question))
