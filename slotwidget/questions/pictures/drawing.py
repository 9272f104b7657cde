"""Which picture suits a question, and that picture laid out."""

from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.questions.pictures.bars import draw_bars
from slotwidget.questions.pictures.focus import Focus
from slotwidget.questions.pictures.grid import draw_grid
from slotwidget.questions.pictures.shapes import Picture, Sheet
from slotwidget.questions.pictures.table import draw_table
from slotwidget.questions.pictures.tree import draw_tree
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import Mixture, is_an_urn
from slotwidget.questions.terms import Term, measures

KINDS = {"grid": draw_grid, "table": draw_table, "tree": draw_tree, "bars": draw_bars}

_FEW_DRAWS = 3


def picture_of(solver: Solver, question: Term, kind: object, width: float) -> tuple[str, Picture]:
    """The kind, which is chosen if it is None, and the picture."""
    if not measures(question):
        raise SlotError("This is plain arithmetic, with no chance in it to draw.")
    focus, sheet = Focus(solver, question), Sheet(width)
    chosen = _usual_kind(focus) if kind is None else choice(kind, KINDS, "kind of picture")
    KINDS[chosen](sheet, focus)
    return chosen, sheet.picture(f"The {chosen} for {focus.phrase(focus.measure)}")


def _usual_kind(focus: Focus) -> str:
    source, has_two = focus.solver.source, len(focus.variables) > 1
    if not focus.event:
        return "table" if has_two else "bars"
    if isinstance(source, Mixture):
        return "tree"
    if focus.measure.repeat or (is_an_urn(source) and len(source.reels) > _FEW_DRAWS):
        return "bars"
    if is_an_urn(source):
        return "tree"
    return "table" if has_two and not focus.is_the_question else "grid"
