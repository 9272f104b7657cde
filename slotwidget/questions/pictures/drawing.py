"""The choice of a picture for a question."""

from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.questions.pictures.bars import draw_bars
from slotwidget.questions.pictures.focus import Focus
from slotwidget.questions.pictures.grid import draw_grid
from slotwidget.questions.pictures.shapes import Picture, Sheet
from slotwidget.questions.pictures.table import draw_table
from slotwidget.questions.pictures.tree import draw_tree
from slotwidget.questions.solver import Solver
from slotwidget.questions.terms import Term, measures

KINDS = {"grid": draw_grid, "table": draw_table, "tree": draw_tree, "bars": draw_bars}

_MOST_STAGES_ON_A_TREE = 3


def picture_of(solver: Solver, question: Term, kind: object, width: float) -> tuple[str, Picture]:
    """The kind of picture, which is chosen if it is None, and the picture laid out."""
    if not measures(question):
        raise SlotError("This is plain arithmetic, with no chance in it to draw.")
    focus, sheet = Focus(solver, question), Sheet(width)
    chosen = _usual_kind(focus) if kind is None else choice(kind, KINDS, "kind of picture")
    KINDS[chosen](sheet, focus)
    return chosen, sheet.picture(f"The {chosen} for {focus.phrase(focus.measure)}")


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
    return "table" if has_two_variables and not focus.is_the_question else "grid"
