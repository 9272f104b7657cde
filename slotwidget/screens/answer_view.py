"""An answer as any screen shows it: read back, worked and drawn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from slotwidget.questions.pictures.colours import Colour, colour_of
from slotwidget.questions.pictures.drawing import (
    CANNOT_BE_DRAWN,
    focus_on,
    offered_kinds,
    picture_of,
)
from slotwidget.questions.pictures.focus import Focus, Split
from slotwidget.questions.pictures.shapes import Picture
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import measures

_NARROWEST, _WIDEST = 240, 900


class Narrowing(TypedDict):
    left: float  # of the sample space
    hit: float  # of what is left
    text: str
    colours: tuple[Colour, Colour, Colour]  # of what is ruled out, left and hit


class Answer(TypedDict):
    english: str
    question: str
    headline: str
    cautions: Sequence[str]
    table: Sequence[Sequence[str]]
    steps: Sequence[str]
    narrowing: Narrowing | None
    kinds: Sequence[str]  # of picture, that are worth offering
    kind: str | None
    picture: Picture | None


def answer_for(
    solution: Solution, kind: str | None, width: float, as_advertised: bool = False
) -> Answer:
    drawn, picture, narrowing = None, None, None
    kinds: list[str] = []
    if measures(solution.term):
        focus = focus_on(solution.solver, solution.term)
        with suppress(*CANNOT_BE_DRAWN):
            narrowing = _narrowing(focus)
        with suppress(*CANNOT_BE_DRAWN):
            kinds = offered_kinds(focus)
            room = min(max(width, _NARROWEST), _WIDEST)
            drawn, picture = picture_of(solution.solver, solution.term, kind, room)
    return Answer(
        english=f"As advertised: {solution.english}" if as_advertised else solution.english,
        question=solution.heading,
        headline=solution.headline,
        cautions=solution.cautions,
        table=solution.table(),
        steps=solution.steps,
        narrowing=narrowing,
        kinds=kinds,
        kind=drawn,
        picture=picture,
    )


def _narrowing(focus: Focus) -> Narrowing | None:
    """The share of the sample space that the condition leaves, and the event's share of that."""
    if not (focus.event or focus.measure.given):
        return None
    split = Split.sum(focus.cells([], keeps_all=True).values())
    noun = "runs" if focus.measure.repeat else "results"
    count = focus.count_of(split.total)
    text = f"all {count:,} {noun}" if count else f"all {noun}"
    if focus.measure.given:
        text = f"the condition leaves {focus.share(split.kept, split.total)} of {text}"
    left, hit = split.kept / split.total, split.hit / split.kept
    colours = colour_of("box", "miss out"), colour_of("box", "miss"), colour_of("box", "hit")
    return Narrowing(left=left, hit=hit, text=f"Sample space: {text}", colours=colours)
