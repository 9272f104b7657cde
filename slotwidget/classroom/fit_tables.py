"""A table of counts that someone has made already, matched to the values of a variable."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from slotwidget.classroom.fit_counts import Counts, Variable, prizes_of, variable_of
from slotwidget.common import budgets, frames
from slotwidget.common.checks import exact, items, typed_whole, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import written
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed, shown, suggestion
from slotwidget.machine.machine import Machine
from slotwidget.questions.answer import Answer
from slotwidget.questions.solution import Solved
from slotwidget.questions.sources import Device, Mixture, as_source, number_of
from slotwidget.questions.vocabulary import Vocabulary

_MOST_IN_A_CELL = 10**12
_COLUMN_OF_PULLS = re.compile(r"prize|(row \d+ )?reel \d+")


def is_a_table_of_counts(given: Any) -> bool:
    """A Series is one, unless it is named as a column of pulls and not indexed by their values."""
    import pandas as pd

    if isinstance(given, pd.Series):
        is_a_column = _COLUMN_OF_PULLS.fullmatch(frames.heading(given.name))
        return not is_a_column or given.index.name == given.name
    return isinstance(given, Mapping | list | tuple | np.ndarray)


def counts_in_table(
    table: Any, against: Any, by: str, names: Mapping[str, Any]
) -> tuple[str, list[Counts]]:
    """The name of what the table is tested against, and its counts."""
    if against is None:
        raise SlotError(
            "Say what to test these counts against, as in "
            'goodness_of_fit(counts, sw.coins(2), by="count(H)").'
        )
    if isinstance(against, Answer):
        variable = _variable_in(against, by)
        name = variable.name
    elif isinstance(source := as_source(against), Mixture):
        raise SlotError("Only one of these machines was played. Test the counts against each.")
    else:
        name, variable = source.name, _variable_on(source, by, names)
    seen: Counter[Any] = Counter()
    for value, count in _pairs(table, variable):
        seen[value] += whole(
            typed_whole(count), f"The count of {written(value)}", most=_MOST_IN_A_CELL
        )
    return name, [variable.beside(seen)]


def _variable_in(answer: Answer, by: str) -> Variable:
    if not (chances := answer.distribution):
        raise SlotError(
            "This answer is one value, and a test of fit needs a distribution, such as "
            'sw.ask(sw.coins(2), "count(H)").'
        )
    if by != "reel":
        raise SlotError("The answer already says what was counted. Leave out by=.")
    subjects = [str(axis.name) for axis in answer.to_frame().axes if axis.name]
    return Variable(", ".join(subjects), chances, unit="result", is_cut_short=not answer.exact)


def _variable_on(device: Device, by: str, names: Mapping[str, Any]) -> Variable:
    if by == "prize" and isinstance(device, Machine):
        return prizes_of(device)
    if by != "reel":
        return variable_of(Solved(device, by, None, names))
    words = Vocabulary(device)
    if len(device.reels) > 1:
        ideas = [f"{words.reel} 1", words.example("count"), *["prize"] * words.has_prizes]
        raise SlotError(
            f"Say what was counted, as in {listed((f'by={x!r}' for x in ideas), 'or')}."
        )
    return variable_of(Solved(device, f"{words.reel} 1", None, names))._replace(merges=False)


def _pairs(table: Any, variable: Variable) -> list[tuple[Any, Any]]:
    """Each value with its count."""
    import pandas as pd

    values = variable.chances
    if isinstance(table, Mapping) or (
        isinstance(table, pd.Series)
        and (table.index.name or not table.index.identical(pd.RangeIndex(len(table))))
    ):
        spellings = {name_key(_spelt(value)): value for value in values}
        return [(_value(label, spellings, variable), count) for label, count in table.items()]
    counts = items(table, "The counts", budgets.QUESTION_ROWS)
    if len(counts) != len(values):
        raise SlotError(
            f"The list has {counted(len(counts), 'count')}, and {variable.name} has "
            f"{counted(len(values), 'value')}: {listed(map(written, values))}. Give a count for "
            "each, or a dict of {value: count}. To count a list of results, use "
            "collections.Counter(results)."
        )
    return [*zip(values, counts, strict=True)]


def _value(label: Any, spellings: Mapping[str, Any], variable: Variable) -> Any:
    """The value that a label names. A number may be one that cannot happen, but a name may not."""
    if (key := name_key(_spelt(label))) in spellings:
        return spellings[key]
    number = number_of(key) if isinstance(label, str) else exact(label)
    if number is not None and not isinstance(next(iter(variable.chances)), str | tuple):
        return number
    hint = suggestion(key, map(_spelt, variable.chances))
    raise SlotError(
        f"{shown(label)} is not a value of {variable.name}. {hint} If something else was "
        "counted, say so with by=."
    )


def _spelt(value: Any) -> str:
    """One spelling for 1000, 1000.0 and '1,000', and one for True and 'yes'."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelt, value))})"
    if isinstance(value, bool | np.bool_):
        return written(bool(value))
    number = exact(typed_whole(value))
    return str(value).strip() if number is None else str(number)
