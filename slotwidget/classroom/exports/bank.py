"""A worksheet's variants, solved and worded: all that any site's file is written from."""

from typing import NamedTuple

from slotwidget.classroom.exercises.key import Key


class WrongAnswer(NamedTuple):
    """Where a well-known slip leads."""

    mistake: str
    message: str
    key: Key


class SolvedPart(NamedTuple):
    """What one answer box is for."""

    label: str  # '3', or '1a'
    title: str  # '(a) [2 points]'
    points: int | float
    text_html: str
    answer: Key | bool
    wrong_answers: list[WrongAnswer]
    working_html: str


class SolvedVariant(NamedTuple):
    """A question with one set of numbers in it."""

    story_html: str  # what its parts share
    parts: list[SolvedPart]


class VariantPool(NamedTuple):
    """The variants of one question, of which the site draws one for each student."""

    name: str  # 'Question 1 (bag)'
    worth: str  # '3 points'
    variants: list[SolvedVariant]

    def versions_of(self, place: int) -> list[SolvedPart]:
        """One part, as each variant has it."""
        return [variant.parts[place] for variant in self.variants]


class Bank(NamedTuple):
    title: str
    intro_html: str
    feedback: bool
    half_for: tuple[str, ...]
    pools: list[VariantPool]
