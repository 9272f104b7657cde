"""A worksheet of format 1: some questions on one slot machine. Its papers never change."""

from dataclasses import dataclass, field

from slotwidget.catalog.machine_keys import machine_to_keys
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.posed import Heading, PosedPart, PosedQuestion
from slotwidget.classroom.worksheets.varying import fingerprint, seed_from, varied
from slotwidget.common.markup import as_markdown
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed
from slotwidget.machine.machine import Machine


@dataclass(frozen=True)
class Question:
    ask: str | None  # None in a student's copy with feedback off
    text: str  # the teacher's words, or else `ask` in plain English
    points: int | float
    is_yes_or_no: bool
    id: str = field(default="", repr=False)
    hint: str = field(default="", repr=False)


@dataclass(frozen=True)
class MachineSheet:
    machine: Machine
    vary: tuple[str, ...]
    questions: tuple[Question, ...]

    @property
    def varies(self) -> bool:
        return bool(self.vary)

    @property
    def size_in_words(self) -> str:
        return f"{counted(len(self.questions), 'question')} on {self.machine.name!r}"

    @property
    def numbers_in_words(self) -> str:
        numbers = f"has their own {listed(self.vary)}" if self.vary else "has the same machine"
        return f"{self.machine.name}. Each student {numbers}."

    def headings(self) -> list[Heading]:
        numbered = enumerate(self.questions, start=1)
        return [Heading(str(at), each.text, each.ask, each.points) for at, each in numbered]

    def pose(self, title: str, student: str, attempt: int) -> tuple[PosedQuestion, ...]:
        facts: list[object] = [name_key(title), student_key(student)]
        if attempt > 1:
            facts.append(attempt)
        machine = varied(self.machine, self.vary, seed_from(facts))
        parts = [_posed(each, str(at)) for at, each in enumerate(self.questions, start=1)]
        version = fingerprint(self.machine, self.vary)
        return (PosedQuestion("", "", version, "", machine, tuple(parts)),)

    def to_keys(self, feedback: bool) -> dict[str, object]:
        return {
            "format": 1,
            "vary": self.vary,
            "question": [_question_keys(each, feedback) for each in self.questions],
            "machine": machine_table(self.machine),
        }


def machine_table(machine: Machine) -> dict[str, object]:
    """A machine as it is written inside a students' copy."""
    import tomlkit

    keys = machine_to_keys(machine)
    if machine.rules:
        keys["paytable"] = tomlkit.string(machine.paytable + "\n", multiline=True)
    return keys


def _posed(question: Question, label: str) -> PosedPart:
    return PosedPart(
        label=label,
        id=question.id,
        text=as_markdown(question.text),
        words=question.text,
        ask=question.ask,
        hint=as_markdown(question.hint),
        points=question.points,
        is_yes_or_no=question.is_yes_or_no,
    )


def _question_keys(question: Question, feedback: bool) -> dict[str, object]:
    keys: dict[str, object] = {}
    if question.id:
        keys["id"] = question.id
    if feedback:
        keys["ask"] = question.ask
    keys |= {"text": question.text, "points": question.points}
    if feedback and question.hint:
        keys["hint"] = question.hint
    if question.is_yes_or_no and not feedback:
        keys["yes_or_no"] = True
    return keys
