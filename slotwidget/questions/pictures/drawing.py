"""The choice of a picture for a question."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import equals
from slotwidget.common.wording import listed
from slotwidget.questions.pictures.bars import draw_bars
from slotwidget.questions.pictures.categories import simple_events
from slotwidget.questions.pictures.curve import draw_curve
from slotwidget.questions.pictures.focus import Focus, NoPictureError
from slotwidget.questions.pictures.grid import draw_grid, grid_shows_something
from slotwidget.questions.pictures.setup_focus import SetupFocus
from slotwidget.questions.pictures.shapes import Picture, Sheet
from slotwidget.questions.pictures.table import draw_table
from slotwidget.questions.pictures.tree import MOST_LEAVES, draw_tree
from slotwidget.questions.pictures.venn import circles_of, draw_venn
from slotwidget.questions.solver import Solver
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.terms import Term, leaves, measures


class PictureKind(NamedTuple):
    draw: Callable[[Sheet, Focus], None]
    is_offered: Callable[[Focus], object] = lambda _: True


KINDS = {
    "grid": PictureKind(draw_grid, grid_shows_something),
    "table": PictureKind(draw_table),
    "tree": PictureKind(draw_tree),
    "bars": PictureKind(draw_bars),
    "venn": PictureKind(draw_venn, circles_of),
    "curve": PictureKind(draw_curve, lambda focus: isinstance(focus, SetupFocus)),
}
CANNOT_BE_DRAWN = (NoPictureError, TooLargeError, QuestionError)

_MOST_STAGES_ON_A_TREE = 3
_ANY_WIDTH = 640


def focus_on(solver: Solver, question: Term) -> Focus:
    if solver.experiment.words.named_draws is None:
        return Focus(solver, question)
    return SetupFocus(solver, question)


def picture_of(solver: Solver, question: Term, kind: object, width: float) -> tuple[str, Picture]:
    """The kind of picture, which is chosen if it is None, and the picture laid out."""
    if not measures(question):
        raise SlotError("This is plain arithmetic, with no chance in it to draw.")
    focus = focus_on(solver, question)
    if kind is not None:
        chosen = choice(kind, KINDS, "kind of picture")
        try:
            return chosen, _drawn(focus, chosen, width)
        except NoPictureError as error:
            problem = f'The "{chosen}" picture does not fit this question: {error}.'
            raise NoPictureError(problem + _other_kinds(focus)) from None
    if not isinstance(focus, SetupFocus):
        chosen = _usual_kind(focus)
        return chosen, _drawn(focus, chosen, width)
    for chosen in _suitable_kinds(focus):
        with suppress(*CANNOT_BE_DRAWN):
            return chosen, _drawn(focus, chosen, width)
    raise NoPictureError("No picture suits this question well." + _other_kinds(focus))


def offered_kinds(focus: Focus) -> list[str]:
    """The kinds of picture that show something of a question."""
    offered = []
    for name, kind in KINDS.items():
        with suppress(*CANNOT_BE_DRAWN):
            if kind.is_offered(focus):
                if isinstance(focus, SetupFocus):  # for which any kind may turn out not to fit
                    _drawn(focus, name, _ANY_WIDTH)
                offered.append(name)
    return offered


def _drawn(focus: Focus, kind: str, width: float) -> Picture:
    sheet = Sheet(width)
    if not focus.is_the_question:
        value = focus.solver.number(focus.measure)
        sheet.caption(f"This shows one part of the question: {focus.measure.span} {equals(value)}")
    KINDS[kind].draw(sheet, focus)
    name = "Venn diagram" if kind == "venn" else kind
    return sheet.picture(f"The {name} for {focus.phrase(focus.measure)}")


def _other_kinds(focus: Focus) -> str:
    kinds = [f'"{kind}"' for kind in offered_kinds(focus)]
    return f" Try kind={listed(kinds, 'or')}." if kinds else ""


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


def _suitable_kinds(focus: SetupFocus) -> list[str]:
    """The pictures that would suit a question about a set-up, best first."""
    measure, story = focus.measure, focus.story
    if not leaves(*measure.terms):
        return []
    if not focus.event:
        return ["table"] if len(focus.variables) > 1 else ["curve", "bars"]
    if focus.solver.experiment.hypotheses:
        return ["tree"]
    if focus.is_continuous(focus.event):
        are_apart = len(simple_events(focus.event)) == len(leaves(focus.event)) > 1
        return ["venn"] if are_apart else ["curve", "venn"]
    if measure.repeat or story is None:
        return ["bars"]
    tree = ["tree"] if len(focus.stages) > 1 else []
    if story.has_facts:
        if story.conditionals or story.has_causes:
            return [*tree, "venn", "bars"]
        return ["venn", "bars"]
    if story.has_causes:
        return [*tree, *_kinds_for_variables(focus)]
    if len(focus.few_items) == 1:
        by_events = {2: ["table"], 3: ["venn"]}
        is_of_one_number = focus.subject.kind == "number" and len(leaves(*measure.terms)) == 1
        if is_of_one_number or not _has_several_labels(focus):
            return ["bars"]
        return [*by_events.get(len(simple_events(*measure.terms)), []), "bars"]
    grid = ["grid"] if len(focus.few_items) == 2 else []
    if tree and _leaves_on(focus) <= MOST_LEAVES and (focus.words.is_sequential or not grid):
        return [*tree, *grid]
    return [*grid, *_kinds_for_variables(focus)]


def _kinds_for_variables(focus: SetupFocus) -> list[str]:
    changing = leaves(*focus.measure.terms)
    if focus.subject.kind == "number":
        return ["bars"]
    if len(changing) == 2:
        return ["table", "bars"]
    return ["bars"] if len(changing) == 1 else ["venn", "bars"]


def _has_several_labels(focus: SetupFocus) -> bool:
    """Whether the one item can be of two kinds at once, as a card is of a rank and a suit."""
    return any(" " in label for label in focus.words.draw(focus.few_items[0].draw).labels)


def _leaves_on(focus: SetupFocus) -> int:
    return math.prod(len(focus.names_in_order(level)) for level in focus.stages)
