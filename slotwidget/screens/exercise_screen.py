"""An exercise or a prediction. Its answer stays in Python until the student has tried."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypedDict

from slotwidget.classroom.exercises.checking import Verdict, markable, verdict_on
from slotwidget.classroom.exercises.givens import Given, givens_of
from slotwidget.classroom.exercises.hints import hint_for
from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.questions.solution import Solved
from slotwidget.questions.sources import symbols_of
from slotwidget.screens.answer_view import Answer, answer_for
from slotwidget.screens.screen import Screen

LONGEST_TEXT = 2000


class Marked(TypedDict):
    correct: bool
    tried: bool
    message: str


class Snapshot(TypedDict):
    revision: int
    isPrediction: bool
    source: str
    text: str
    isYesOrNo: bool
    symbols: Sequence[str]
    givens: Sequence[Given]
    hint: str
    typed: str
    marked: Marked | None
    hasTried: bool


class State(TypedDict, total=False):
    _snapshot: Snapshot


def marked(verdict: Verdict) -> Marked:
    return Marked(correct=verdict.correct, tried=verdict.tried, message=verdict.message)


def typed_text(value: object) -> str:
    if len(text := "" if value is None else str(value)) > LONGEST:
        raise SlotError(f"An answer can have at most {LONGEST} characters.")
    return text


class ExerciseScreen(Screen):
    OPTIONS = ("typed", "correct")
    SWITCHES: ClassVar = {}
    MOVES = ()

    def __init__(
        self,
        source: Any,
        question: str,
        text: object,
        names: dict[str, Any],
        *,
        is_prediction: bool,
    ) -> None:
        self._answer: Solved = markable(source, question, names)
        if not isinstance(text, str | None) or len(text or "") > LONGEST_TEXT:
            raise SlotError(
                f"The text must be at most {LONGEST_TEXT:,} characters of text, not {shown(text)}."
            )
        self.text, self.is_prediction = text or self._answer.english, is_prediction
        self._typed, self._has_tried = "", False
        self._verdict: Verdict | None = None
        self._shown: object = None
        super().__init__({})

    def on_check(self, typed: str) -> None:
        self.configure({"typed": typed})

    def on_solution(self, width: float) -> Answer:
        if not self._has_tried:
            raise SlotError("Give an answer of your own first.")
        return answer_for(self._answer, None, width)

    def _option(self, name: str) -> Any:
        if name == "typed":
            return self._typed
        return self._verdict.correct if self._verdict and self._verdict.tried else None

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        if "correct" in options:
            raise SlotError("correct follows from the answer. Set typed.")
        if "typed" in options and (typed := typed_text(options["typed"])) != self._typed:
            if self.is_prediction and self._has_tried:
                raise SlotError("A prediction cannot be changed once the truth is out.")
            self._typed, self._verdict = typed, verdict_on(self._answer, typed)
            self._has_tried |= self._verdict.tried
        return []

    def changed_state(self, afresh: bool) -> State:
        if self._shown == self._typed and not afresh:
            return {}
        self._shown, self.revision, source = self._typed, self.revision + 1, self._answer.source
        snapshot = Snapshot(
            revision=self.revision,
            isPrediction=self.is_prediction,
            source=source.name,
            text=self.text,
            isYesOrNo=isinstance(self._answer.value, bool),
            symbols=symbols_of(source),
            givens=givens_of(source),
            hint="" if self.is_prediction else hint_for(self._answer),
            typed=self._typed,
            marked=marked(self._verdict) if self._verdict else None,
            hasTried=self._has_tried,
        )
        return {"_snapshot": snapshot}
