"""One student's paper: a machine to play and its questions. The view keeps what is typed."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypedDict, cast

from slotwidget.classroom.exercises.checking import is_readable, verdict_on
from slotwidget.classroom.exercises.givens import Given, givens_of
from slotwidget.classroom.exercises.hints import hint_for
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.question import solved
from slotwidget.classroom.worksheets.worksheet import Paper, Worksheet, hand_in_file
from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed
from slotwidget.play.session import Session
from slotwidget.questions.solution import Solved
from slotwidget.screens.answer_view import Answer, answer_for
from slotwidget.screens.exercise_screen import Marked, marked, typed_text
from slotwidget.screens.slot import protocol
from slotwidget.screens.slot.controller import SlotScreen

_PRACTICE_TABS = ("Play", "Odds", "Ask", "Simulate")
_NO_FEEDBACK = "This worksheet is marked after it is handed in."


class Posed(TypedDict):
    text: str
    points: str
    isYesOrNo: bool
    hint: str


class Sheet(TypedDict):
    title: str
    feedback: bool
    student: str  # blank until they have said who they are
    key: str  # the same however they typed it
    givens: Sequence[Given]
    questions: Sequence[Posed]


class State(protocol.State, total=False):
    _sheet: Sheet


class HandIn(protocol.Download):
    gaps: str


class WorksheetScreen(SlotScreen):
    OPTIONS: ClassVar = ("student", "question")

    def __init__(self, sheet: Worksheet, settings: Mapping[str, Any]) -> None:
        self.sheet = sheet
        self.paper: Paper | None = None
        self._solved: list[Solved] = []
        self._tried: set[int] = set()
        self._described_paper: object = ...
        super().__init__(settings)

    def on_begin(self, student: str | None) -> None:
        self.configure({"student": student})

    def on_coach(self, on: bool) -> None:
        self._insist_on_feedback()
        super().on_coach(on)

    def on_check(self, at: int, typed: str) -> Marked:
        verdict = verdict_on(self._answer(at), typed_text(typed))
        if verdict.tried:
            self._tried.add(at)
        return marked(verdict)

    def on_solution(self, at: int, width: float) -> Answer:
        answer = self._answer(at)
        if at not in self._tried:
            raise SlotError("Give an answer of your own first.")
        return answer_for(answer, None, width)

    def on_hand_in(self, key: str, typed: Sequence[str]) -> HandIn:
        if not self.paper or key != student_key(self.paper.student):
            raise SlotError("Those answers are for another paper. Reload the page.")
        name, text = hand_in_file(self.paper, typed)
        return HandIn(name=name, text=text, gaps=self._gaps(self.paper, typed))

    def _gaps(self, paper: Paper, typed: Sequence[str]) -> str:
        """What could earn nothing whatever the answer is, while there is time to mend it."""
        blank, unread = list[str](), list[str]()
        for number, (question, text) in enumerate(zip(self.sheet.questions, typed, strict=True), 1):
            if not is_readable(paper.machine, text, question.is_yes_or_no):
                (unread if text.strip() else blank).append(str(number))
        faults = {"Left blank": blank, "Not readable as an answer": unread}
        return " ".join(
            f"{fault}: question{'s' * (len(numbers) > 1)} {listed(numbers)}."
            for fault, numbers in faults.items()
            if numbers
        )

    def _insist_on_feedback(self) -> None:
        if not self.sheet.feedback:
            raise SlotError(_NO_FEEDBACK)

    def _answer(self, at: int) -> Solved:
        self._insist_on_feedback()
        return self._solved[whole(at, "The question", 0, len(self._solved) - 1)]

    def _option(self, name: str) -> Any:
        if name == "student":
            return self.paper and self.paper.student
        return super()._option(name)

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        rest, current = dict(options), self._option("student")
        if (student := rest.pop("student", current)) != current or not self.session.games:
            self._deal(None if student is None else self.sheet.paper(student))
            restart = False
        return super()._set_options(rest, restart)

    def _deal(self, paper: Paper | None) -> None:
        """Begin afresh, with nothing left of the last student's game."""
        machine, practice = (paper or self.sheet).machine, self.sheet.feedback
        self._solved = [solved(each, machine) for each in self.sheet.questions if practice]
        self.paper, self._tried, self.session = paper, set(), Session()
        tabs = _PRACTICE_TABS if practice else ["Play"]
        super()._set_options({"machine": machine, "tabs": tabs, "question": ""}, restart=True)

    def changed_state(self, afresh: bool) -> State:
        state = cast(State, super().changed_state(afresh))
        if "_description" in state:
            state["_description"] |= {"name": self.game.machine.name, "menu": []}
        if self._described_paper is not self.paper or afresh:
            self._described_paper, state["_sheet"] = self.paper, self._sheet()
        return state

    def _sheet(self) -> Sheet:
        sheet, paper = self.sheet, self.paper
        questions = [
            Posed(
                text=question.text,
                points=f"{question.points:g} point{'s' * (question.points != 1)}",
                isYesOrNo=question.is_yes_or_no,
                hint=hint_for(self._solved[at]) if sheet.feedback else "",
            )
            for at, question in enumerate(sheet.questions)
        ]
        return Sheet(
            title=sheet.title,
            feedback=sheet.feedback,
            student=paper.student if paper else "",
            key=student_key(paper.student) if paper else "",
            givens=givens_of(paper.machine) if paper else [],
            questions=questions if paper else [],
        )
