"""A user's Python function of the window, as a term."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Value, simplest
from slotwidget.common.wording import shown
from slotwidget.questions.experiment import Experiment, hypotheses_of
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import UserFunction, Window


def function_term(
    experiment: Experiment, span: Span, name: str, function: Callable[[Window], object]
) -> UserFunction:
    """The term for a function, whose kind is found by trying it once on every window."""

    @cache
    def checked(window: Window) -> Value:
        return _as_value(name, function(window), window)

    term = UserFunction("number", span, name, checked)
    types: set[type] = set()
    for hypothesis in hypotheses_of(experiment):
        types.update(map(type, hypothesis.experiment.space([term]).columns[term]))
    if types == {str}:
        return replace(term, kind="symbol")
    if str in types:
        raise SlotError(f"{name} gives a symbol for some windows and a number for others.")
    return replace(term, kind="event") if types == {bool} else term


def _as_value(name: str, answer: object, window: Window) -> Value:
    if isinstance(answer, str):
        return str(answer)
    if isinstance(answer, bool | np.bool_):
        return bool(answer)
    number = exact(answer)
    if number is None:
        raise SlotError(
            f"{name} gave {shown(answer)} for {window}. It must give a number, a bool or a symbol."
        )
    return simplest(number)
