"""An answer as any screen shows it: read back, worked and drawn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from slotwidget.common.budgets import TooLargeError
from slotwidget.questions.pictures.drawing import picture_of
from slotwidget.questions.pictures.focus import Focus, added, share
from slotwidget.questions.pictures.shapes import Picture
from slotwidget.questions.solution import Solved
from slotwidget.questions.terms import measures

_NARROWEST, _WIDEST = 240, 900


class Narrowing(TypedDict):
    left: float  # of the sample space
    hit: float  # of what is left
    text: str


class Answer(TypedDict):
    english: str
    question: str
    headline: str
    table: Sequence[Sequence[str]]
    steps: Sequence[str]
    narrowing: Narrowing | None
    kind: str | None
    picture: Picture | None


def answer_for(
    answer: Solved, kind: str | None, width: float, as_advertised: bool = False
) -> Answer:
    drawn, picture, narrowing = None, None, None
    if measures(answer.term):
        with suppress(TooLargeError):
            narrowing = _narrowing(Focus(answer.solver, answer.term))
            room = min(max(width, _NARROWEST), _WIDEST)
            drawn, picture = picture_of(answer.solver, answer.term, kind, room)
    return Answer(
        english="As advertised: " * as_advertised + answer.english,
        question=answer.text,
        headline=answer.headline,
        table=answer.table(),
        steps=answer.steps,
        narrowing=narrowing,
        kind=drawn,
        picture=picture,
    )


def _narrowing(focus: Focus) -> Narrowing | None:
    """How much of the sample space the condition leaves, and how much of that is the event."""
    if not (focus.event or focus.measure.given):
        return None
    hit, miss, *out = added(focus.cells([], keeps_all=True).values())
    total, what = hit + miss + sum(out), "runs" if focus.measure.repeat else "results"
    every = f"all {what}" if "%" in share(total, total) else f"all {total:,} {what}"
    left = f"the condition leaves {share(hit + miss, total)} of {every}"
    return Narrowing(
        left=float((hit + miss) / total),
        hit=float(hit / (hit + miss)),
        text=f"Sample space: {left if focus.measure.given else every}",
    )
