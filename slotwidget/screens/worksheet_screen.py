"""One student's paper: a slot machine and some exercises. The view keeps what is typed."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypedDict

from slotwidget.classroom.exercises.checking import is_readable
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets import hand_ins
from slotwidget.classroom.worksheets.marking import match_replies
from slotwidget.classroom.worksheets.question import points_text, problem_on
from slotwidget.classroom.worksheets.varying import fingerprint
from slotwidget.classroom.worksheets.worksheet import Paper, Worksheet, hand_in_file
from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed, shown
from slotwidget.play.game import Game
from slotwidget.questions.experiment import Table
from slotwidget.screens.answer_view import Answer
from slotwidget.screens.exercise_screen import (
    Exercise,
    Marked,
    Prompt,
    Reading,
    draft_key,
    reading_of,
)
from slotwidget.screens.screen import Part, ScreenWithGame
from slotwidget.screens.slot import protocol
from slotwidget.screens.slot.controller import SlotScreen

_PRACTICE_TABS = ("Play", "Odds", "Ask", "Simulate")
_NO_FEEDBACK = "This worksheet is marked after it is handed in."


class Question(Prompt):
    key: str  # its draft follows this, wherever the question is moved
    points: str


class Sheet(TypedDict):
    title: str
    worksheet: str  # the same however the title is typed
    version: str  # changes with the numbers, when the old answers no longer fit
    varies: bool  # whether each student has their own numbers
    feedback: bool
    student: str  # blank until they have said who they are
    key: str  # the same however they typed it
    givens: Sequence[Table]
    questions: Sequence[Question]


class State(protocol.State, total=False):
    _sheet: Sheet


class HandIn(protocol.Download):
    gaps: str


class Loaded(TypedDict):
    key: str  # the student's
    typed: Sequence[str]  # for each question
    message: str


class WorksheetScreen(ScreenWithGame[Game]):
    """Its state holds its machine's, and its settings but for `student` are its machine's too."""

    OPTIONS: ClassVar = ("student", "question", "animate", "coach")
    SWITCHES: ClassVar = {}
    MOVES = ()

    def __init__(self, sheet: Worksheet, settings: Mapping[str, Any]) -> None:
        self.sheet = sheet
        self._version = fingerprint(sheet.machine, sheet.vary)
        self.paper: Paper | None = None
        self.machine = SlotScreen(self._machine_settings(None))
        self.machine.listener = self._hear_from_machine
        self._exercises: list[Exercise] = []  # none, unless there is feedback
        self._machine_news = set(self.machine.state)  # its keys that have yet to be published
        super().__init__(settings, lock=self.machine.lock)

    @property
    def game(self) -> Game:
        return self.machine.game

    def parts(self) -> Mapping[str, Part]:
        return {"machine": self.machine}

    def on_begin(self, student: str | None) -> None:
        self.configure({"student": student})

    def on_check(self, at: int, typed: str) -> Marked | None:
        exercise = self._exercise(at)
        exercise.check(typed)
        return exercise.marked

    def on_reading(self, at: int, typed: str) -> Reading:
        questions = self.sheet.questions
        question = questions[whole(at, "The question", 0, len(questions) - 1)]
        return reading_of(self.machine.experiment, typed, question.is_yes_or_no)

    def on_solution(self, at: int, width: float) -> Answer:
        return self._exercise(at).solution(width)

    def on_hand_in(self, key: str, typed: Sequence[str]) -> HandIn:
        if not self.paper or key != student_key(self.paper.student):
            raise SlotError("Those answers are for another paper. Reload the page.")
        name, text = hand_in_file(self.paper, typed)
        return HandIn(name=name, text=text, gaps=self._gaps(typed))

    def on_load(self, file: str, text: str) -> Loaded:
        """The answers in a student's hand-in. If nobody has begun, it begins their paper."""
        hand_in, questions = self._own_hand_in(file, text), self.sheet.questions
        if not self.paper:
            self.configure({"student": hand_in.student})
        typed = [answer or "" for answer in match_replies(questions, hand_in.replies)]
        answered = [answer for answer in typed if answer.strip()]
        message = f"Loaded {counted(len(answered), 'answer')} from {file}."
        if [reply.question for reply in hand_in.replies] != [each.text for each in questions]:
            message += " The questions have changed since it was made, so check each answer."
        return Loaded(key=student_key(hand_in.student), typed=typed, message=message)

    def run(self, name: str, revision: object, details: Mapping[str, Any]) -> object:
        if name == "machine/coach" and not self.sheet.feedback:
            raise SlotError(_NO_FEEDBACK)
        return super().run(name, revision, details)

    def publish(self) -> None:
        self.machine.publish()  # whose listener then publishes the whole

    def close(self) -> None:
        self.machine.close()
        super().close()

    def changed_state(self, afresh: bool) -> State:
        news, machine = self._machine_news, self.machine.state
        self.revision, self._machine_news = self.machine.revision, set()
        state = State()
        if "_snapshot" in news or afresh:
            state["_snapshot"] = machine["_snapshot"]
        if "_description" in news or afresh:  # a new paper always brings a new machine
            no_menu = {"name": self.game.machine.name, "menu": []}
            state["_description"] = machine["_description"] | no_menu
            state["_sheet"] = self._sheet()
        return state

    def _hear_from_machine(self, renewed: list[str]) -> None:
        self._machine_news.update(renewed)
        super().publish()

    def _option(self, name: str) -> Any:
        if name == "student":
            return self.paper.student if self.paper else None
        return self.machine.read(name)

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        for_the_machine, current = dict(options), self._option("student")
        student = for_the_machine.pop("student", current)
        if student != current:
            self._deal(None if student is None else self.sheet.paper(student))
            restart = False
        return self.machine.configure(for_the_machine, restart=restart)

    def _deal(self, paper: Paper | None) -> None:
        """Begin afresh, with nothing left of the last student's work."""
        exercises = []
        if paper and self.sheet.feedback:
            exercises = [Exercise(problem_on(each, paper.machine)) for each in self.sheet.questions]
        self.paper, self._exercises = paper, exercises
        self.machine.start_afresh(self._machine_settings(paper))

    def _machine_settings(self, paper: Paper | None) -> dict[str, object]:
        tabs = _PRACTICE_TABS if self.sheet.feedback else ["Play"]
        machine = paper.machine if paper else self.sheet.machine
        return {"machine": machine, "machines": [], "tabs": tabs, "question": ""}

    def _exercise(self, at: int) -> Exercise:
        if not self.sheet.feedback:
            raise SlotError(_NO_FEEDBACK)
        if not self._exercises:
            raise SlotError("Give your student number or name first.")
        return self._exercises[whole(at, "The question", 0, len(self._exercises) - 1)]

    def _own_hand_in(self, file: str, text: str) -> hand_ins.HandIn:
        """The hand-in in a file, which must be for this worksheet and this student."""
        try:
            hand_in = hand_ins.hand_in_from_bytes(text.encode())
        except SlotError:
            raise SlotError(
                f"{file} cannot be read as a hand-in. Choose the file that Hand in gave you."
            ) from None
        if name_key(hand_in.title) != name_key(self.sheet.title):
            raise SlotError(f"{file} is for another worksheet, {shown(hand_in.title)}.")
        if hand_in.fingerprint != self._version:
            raise SlotError(
                f"The machine has changed since {file} was made, so its answers do not fit. "
                "Work them out again, or ask your teacher."
            )
        if self.paper and student_key(hand_in.student) != student_key(self.paper.student):
            raise SlotError(
                f"{file} is the hand-in of {hand_in.student}, and this is the paper of "
                f'{self.paper.student}. If the file is yours, press "Not you?" and load it there.'
            )
        return hand_in

    def _gaps(self, typed: Sequence[str]) -> str:
        """A warning of answers that can earn nothing, while there is time to mend them."""
        blank, unreadable = [], []
        for number, (question, text) in enumerate(zip(self.sheet.questions, typed, strict=True), 1):
            if not text.strip():
                blank.append(number)
            elif not is_readable(self.machine.experiment, text, question.is_yes_or_no):
                unreadable.append(number)
        sentences = []
        for fault, numbers in (("Left blank", blank), ("Not readable as an answer", unreadable)):
            if numbers:
                noun = "question" if len(numbers) == 1 else "questions"
                sentences.append(f"{fault}: {noun} {listed(numbers)}.")
        return " ".join(sentences)

    def _sheet(self) -> Sheet:
        sheet, paper = self.sheet, self.paper
        return Sheet(
            title=sheet.title,
            worksheet=name_key(sheet.title),
            version=self._version,
            varies=bool(sheet.vary),
            feedback=sheet.feedback,
            student=paper.student if paper else "",
            key=student_key(paper.student) if paper else "",
            givens=self.machine.experiment.givens() if paper else [],
            questions=[self._question(at) for at in range(len(sheet.questions))] if paper else [],
        )

    def _question(self, at: int) -> Question:
        question = self.sheet.questions[at]
        if self._exercises:
            prompt = self._exercises[at].prompt
        else:
            prompt = Prompt(text=question.text, isYesOrNo=question.is_yes_or_no, hint="")
        # A question is known by its words, which are all that a graded copy has of it.
        repeats = [each.text for each in self.sheet.questions[:at]].count(question.text)
        key = draft_key(question.text, repeats)
        return Question(**prompt, key=key, points=points_text(question.points))
