"""One student's paper: some exercises, and perhaps a slot machine. The view keeps what is typed."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypedDict

from slotwidget.classroom.exercises.checking import is_readable
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets import hand_ins
from slotwidget.classroom.worksheets.matching import match_replies
from slotwidget.classroom.worksheets.posed import PosedPart, PosedQuestion, each_part
from slotwidget.classroom.worksheets.worksheet import Paper, Worksheet, hand_in_file, questions_on
from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed, shown
from slotwidget.play.game import Game
from slotwidget.screens.answer_view import Answer
from slotwidget.screens.exercise_screen import Exercise, Marked, Reading, reading_of
from slotwidget.screens.paper_view import Sheet, sheet_view
from slotwidget.screens.screen import Part, ScreenWithGame
from slotwidget.screens.slot import protocol
from slotwidget.screens.slot.controller import SlotScreen

_PRACTICE_TABS = ("Play", "Odds", "Ask", "Simulate")
_NO_FEEDBACK = "This worksheet is marked after it is handed in."


class State(protocol.State, total=False):
    _sheet: Sheet


class HandIn(protocol.Download):
    gaps: str


class Loaded(TypedDict):
    key: str  # the student's
    typed: Sequence[str]  # for each part
    message: str


class WorksheetScreen(ScreenWithGame[Game]):
    """Its state holds its machine's, and its settings but for `student` are its machine's too.

    It has one slot machine, which is that of whichever question was last opened to play.
    """

    OPTIONS: ClassVar = ("student", "question", "animate", "coach")
    SWITCHES: ClassVar = {}
    MOVES = ()

    def __init__(self, sheet: Worksheet, settings: Mapping[str, Any], attempt: int = 1) -> None:
        self.sheet, self.attempt = sheet, hand_ins.check_attempt(attempt)
        self.paper: Paper | None = None
        self.playing: int | None = None  # the place of the question whose machine is on show
        self.machine = SlotScreen(self._machine_settings())
        self.machine.listener = self._hear_from_machine
        self._exercises: dict[int, Exercise] = {}  # by place, for the parts that have been used
        self._machine_news = set(self.machine.state)  # its keys that have yet to be published
        super().__init__(settings, lock=self.machine.lock)

    @property
    def game(self) -> Game:
        return self.machine.game

    def parts(self) -> Mapping[str, Part]:
        return {"machine": self.machine}

    def on_begin(self, student: str | None) -> None:
        self.configure({"student": student})

    def on_play(self, question: int | None) -> None:
        """Open a question's machine on a new game or, with None, put it away."""
        if question is not None:
            place = whole(question, "The question", 0, len(self._questions()) - 1)
            if not self._questions()[place].machine:
                raise SlotError("That question has no machine.")
        with self.lock:
            self.playing = question
            self.machine.start_afresh(self._machine_settings())

    def on_check(self, at: int, typed: str) -> Marked | None:
        exercise = self._exercise(at)
        exercise.check(typed)
        return exercise.marked

    def on_hint(self, at: int) -> str:
        """The derived hint, for a part to which the teacher gave none."""
        return self._exercise(at).prompt["hint"]

    def on_reading(self, at: int, typed: str) -> Reading:
        question, part = self._part(at)
        return reading_of(question.shown_experiment, typed, part.is_yes_or_no)

    def on_solution(self, at: int, width: float) -> Answer:
        return self._exercise(at).solution(width)

    def on_hand_in(self, key: str, typed: Sequence[str]) -> HandIn:
        if not self.paper or key != student_key(self.paper.student):
            raise SlotError("Those answers are for another paper. Reload the page.")
        name, text = hand_in_file(self.paper, typed)
        return HandIn(name=name, text=text, gaps=self._gaps(typed))

    def on_load(self, file: str, text: str) -> Loaded:
        """The answers in a student's hand-in. If nobody has begun, it begins their paper."""
        hand_in = self._own_hand_in(file, text)
        typed, caution = _answers_in(hand_in, file, self.sheet.paper(hand_in.student, self.attempt))
        if not self.paper:
            self.configure({"student": hand_in.student})
        answered = [answer for answer in typed if answer.strip()]
        message = f"Loaded {counted(len(answered), 'answer')} from {file}. {caution}".strip()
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
            state["_sheet"] = sheet_view(self.sheet, self.attempt, self.paper, self.playing)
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
            self._deal(None if student is None else self.sheet.paper(student, self.attempt))
            restart = False
        return self.machine.configure(for_the_machine, restart=restart)

    def _deal(self, paper: Paper | None) -> None:
        """Begin afresh, with nothing left of the last student's work."""
        self.paper, self._exercises = paper, {}
        self.playing = 0 if paper and self.sheet.machine else None  # format 1's is always out
        self.machine.start_afresh(self._machine_settings())

    def _machine_settings(self) -> dict[str, object]:
        machine = self.paper.machine if self.paper else self.sheet.machine
        if self.playing is not None:
            machine = self._questions()[self.playing].machine
        tabs = _PRACTICE_TABS if self.sheet.feedback else ["Play"]
        return {"machine": machine or "classic", "machines": [], "tabs": tabs, "question": ""}

    def _questions(self) -> Sequence[PosedQuestion]:
        if not self.paper:
            raise SlotError("Give your student number or name first.")
        return questions_on(self.paper)

    def _part(self, at: int) -> tuple[PosedQuestion, PosedPart]:
        parts = list(each_part(self._questions()))
        return parts[whole(at, "The question", 0, len(parts) - 1)]

    def _exercise(self, at: int) -> Exercise:
        if not self.sheet.feedback:
            raise SlotError(_NO_FEEDBACK)
        question, part = self._part(at)
        if at not in self._exercises:
            self._exercises[at] = Exercise(question.problem(part))
        return self._exercises[at]

    def _own_hand_in(self, file: str, text: str) -> hand_ins.HandIn:
        """The hand-in in a file, which must be for this worksheet, attempt and student."""
        try:
            hand_in = hand_ins.hand_in_from_text(text.lstrip("\ufeff"))
        except SlotError:
            raise SlotError(
                f"{file} cannot be read as a hand-in. Choose the file that Hand in gave you."
            ) from None
        if name_key(hand_in.title) != name_key(self.sheet.title):
            raise SlotError(f"{file} is for another worksheet, {shown(hand_in.title)}.")
        if hand_in.attempt != self.attempt:
            raise SlotError(
                f"{file} is from attempt {hand_in.attempt}, and this is attempt {self.attempt}, "
                "which has its own numbers. Work the answers out again."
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
        for (question, part), text in zip(each_part(self._questions()), typed, strict=True):
            if not text.strip():
                blank.append(part.label)
            elif not is_readable(question.shown_experiment, text, part.is_yes_or_no):
                unreadable.append(part.label)
        sentences = []
        for fault, labels in (("Left blank", blank), ("Not readable as an answer", unreadable)):
            if labels:
                noun = "question" if len(labels) == 1 else "questions"
                sentences.append(f"{fault}: {noun} {listed(labels)}.")
        return " ".join(sentences)


def _answers_in(hand_in: hand_ins.HandIn, file: str, paper: Paper) -> tuple[list[str], str]:
    """What a hand-in has for each part of a paper, and a caution if the paper has changed."""
    questions = questions_on(paper)
    matched = match_replies(questions, hand_in.replies)
    if len(matched.outdated) == len(questions):
        what = "machine has" if paper.worksheet.machine else "numbers have"
        raise SlotError(
            f"The {what} changed since {file} was made, so its answers do not fit. "
            "Work them out again, or ask your teacher."
        )
    typed, is_reworded = [], bool(matched.spare)
    for (question, part), reply in zip(each_part(questions), matched.replies, strict=True):
        if matched.is_outdated(question):
            typed.append("")
        else:
            typed.append(reply.typed if reply else "")
            is_reworded = is_reworded or not reply or reply.question != part.words
    cautions = []
    if is_reworded:
        cautions.append("The questions have changed since it was made, so check each answer.")
    if matched.outdated:
        labels = listed(question.label for question in matched.outdated)
        cautions.append(f"Work out question {labels} again, as the numbers there have changed.")
    return typed, " ".join(cautions)
