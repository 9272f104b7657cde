"""The choice of a picture for a question."""

from collections.abc import Callable
from typing import NamedTuple

from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import equals
from slotwidget.questions.pictures.bars import draw_bars
from slotwidget.questions.pictures.focus import Focus
from slotwidget.questions.pictures.grid import draw_grid, grid_shows_something
from slotwidget.questions.pictures.shapes import Picture, Sheet
from slotwidget.questions.pictures.table import draw_table
from slotwidget.questions.pictures.tree import draw_tree
from slotwidget.questions.solver import Solver
from slotwidget.questions.terms import Term, measures


class PictureKind(NamedTuple):
    draw: Callable[[Sheet, Focus], None]
    is_offered: Callable[[Focus], bool] = lambda _: True


KINDS = {
    "grid": PictureKind(draw_grid, grid_shows_something),
    "table": PictureKind(draw_table),
    "tree": PictureKind(draw_tree),
    "bars": PictureKind(draw_bars),
}

_MOST_STAGES_ON_A_TREE = 3


def picture_of(solver: Solver, question: Term, kind: object, width: float) -> tuple[str, Picture]:
    """The kind of picture, which is chosen if it is None, and the picture laid out."""
    if not measures(question):
        raise SlotError("This is plain arithmetic, with no chance in it to draw.")
    focus, sheet = Focus(solver, question), Sheet(width)
    chosen = _usual_kind(focus) if kind is None else choice(kind, KINDS, "kind of picture")
    if not focus.is_the_question:
        value = solver.number(focus.measure)
        sheet.caption(f"This shows one part of the question: {focus.measure.span} {equals(value)}")
    KINDS[chosen].draw(sheet, focus)
    return chosen, sheet.picture(f"The {chosen} for {focus.phrase(focus.measure)}")


def offered_kinds(focus: Focus) -> list[str]:
    """The kinds of picture that show something of a question. The others can still be drawn."""
    return [name for name, kind in KINDS.items() if kind.is_offered(focus)]


def _usual_kind(focus: Focus) -> str:
    words, has_two_variables = focus.words, len(focus.variables) > 1
    if not focus.event:
        return "table" if has_two_variables else "bars"
    if focus.solver.experiment.hypotheses:
        return "tree"
    if focus.measure.repeat:
        return "bars"
    if words.is_sequential:
        return "tree" if len(words.positions) <= _MOST_STAGES_ON_A_TREE else "bars"
    if has_two_variables and not focus.is_the_question:
        return "table"
    return "grid" if grid_shows_something(focus) else "table"
