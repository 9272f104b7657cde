"""A worksheet of format 2: word problems, each with its own experiment, numbers and parts."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.machine_sheet import machine_table
from slotwidget.classroom.worksheets.own_numbers import OwnNumbers, Values
from slotwidget.classroom.worksheets.posed import Heading, PosedPart, PosedQuestion, total_points
from slotwidget.classroom.worksheets.templates import filled_in, markdown_filled_in, with_names
from slotwidget.classroom.worksheets.varying import fingerprint, seed_from, short_digest, varied
from slotwidget.common.markup import plain_text
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted
from slotwidget.machine.machine import Machine

MOST_PARTS = len(ascii_lowercase)


@dataclass(frozen=True)
class Part:
    """One thing that a word problem asks. Its `ask`, `text` and `hint` are templates."""

    ask: str | None  # None in a student's copy with feedback off
    text: str
    points: int | float
    is_yes_or_no: bool
    id: str
    hint: str


@dataclass(frozen=True)
class WordProblem:
    """One [[question]]. Its `text` and `setup` are templates."""

    id: str
    text: str
    parts: tuple[Part, ...]
    numbers: OwnNumbers
    setup: str
    machine: Machine | None  # in place of a set-up
    vary: tuple[str, ...]

    @property
    def points(self) -> int | float:
        return total_points(part.points for part in self.parts)

    @property
    def varies(self) -> bool:
        return bool(self.vary) or self.numbers.size > 1

    def labels(self, number: int) -> list[str]:
        """The labels of its parts, if it has this number: '2' alone, or '2a', '2b'."""
        if len(self.parts) == 1:
            return [str(number)]
        return [f"{number}{letter}" for letter in ascii_lowercase[: len(self.parts)]]

    def pose(self, number: int, values: Values, machine_seed: int) -> PosedQuestion:
        """The question with some values in it and, if it has one, a machine made from the seed."""
        source: Machine | str = filled_in(self.setup, values)
        if self.machine:
            source = varied(self.machine, self.vary, machine_seed)
        labelled = zip(self.parts, self.labels(number), strict=True)
        parts = tuple(_posed(part, label, values) for part, label in labelled)
        text = markdown_filled_in(self.text, values)
        return PosedQuestion(self.id, str(number), self._fingerprint, text, source, parts)

    def to_keys(self, feedback: bool) -> dict[str, object]:
        keys: dict[str, object] = {"id": self.id, **self.numbers.to_keys()}
        if self.text:
            keys["text"] = self.text
        if self.setup and (feedback or not self.text):
            keys["setup"] = self.setup
        if self.machine:
            keys |= {"vary": self.vary, "machine": machine_table(self.machine)}
        return keys | {"part": [_part_keys(part, feedback) for part in self.parts]}

    @cached_property
    def _fingerprint(self) -> str:
        machine = fingerprint(self.machine, self.vary) if self.machine else ""
        return short_digest([self.numbers.facts(), machine])


@dataclass(frozen=True)
class WordProblemSheet:
    questions: tuple[WordProblem, ...]

    @property
    def varies(self) -> bool:
        return any(question.varies for question in self.questions)

    @property
    def size_in_words(self) -> str:
        size = counted(len(self.questions), "question")
        parts = sum(len(question.parts) for question in self.questions)
        return size if parts == len(self.questions) else f"{size} in {parts} parts"

    @property
    def numbers_in_words(self) -> str:
        return f"Each student has {'their own' if self.varies else 'the same'} numbers."

    def headings(self) -> list[Heading]:
        headings = []
        for number, question in enumerate(self.questions, start=1):
            for part, label in zip(question.parts, question.labels(number), strict=True):
                text = plain_text(with_names(part.text or question.text, question.numbers.kinds))
                headings.append(Heading(label, text, part.ask, part.points))
        return headings

    def pose(self, title: str, student: str, attempt: int) -> tuple[PosedQuestion, ...]:
        posed = []
        for number, question in enumerate(self.questions, start=1):
            facts: list[object] = [name_key(title), name_key(question.id), student_key(student)]
            values = question.numbers.drawn(seed_from(facts), attempt)
            posed.append(question.pose(number, values, seed_from([*facts, attempt])))
        return tuple(posed)

    def to_keys(self, feedback: bool) -> dict[str, object]:
        return {"format": 2, "question": [each.to_keys(feedback) for each in self.questions]}


def _posed(part: Part, label: str, values: Values) -> PosedPart:
    text = markdown_filled_in(part.text, values)
    return PosedPart(
        label=label,
        id=part.id,
        text=text,
        words=text,
        ask=None if part.ask is None else filled_in(part.ask, values),
        hint=markdown_filled_in(part.hint, values),
        points=part.points,
        is_yes_or_no=part.is_yes_or_no,
    )


def _part_keys(part: Part, feedback: bool) -> dict[str, object]:
    keys = {"id": part.id, "text": part.text, "yes_or_no": part.is_yes_or_no}
    if feedback:
        keys |= {"ask": part.ask, "hint": part.hint}
    return {key: value for key, value in keys.items() if value} | {"points": part.points}
