"""The teacher's side of the mystery machines."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from slotwidget.catalog.mysteries import advertised, mystery, new_code, rigging_of
from slotwidget.common.checks import choice, is_whole, items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import shown, suggestion
from slotwidget.machine.machine import Machine
from slotwidget.machine.names import clean_name, distinct_names, name_key

if TYPE_CHECKING:
    import pandas as pd

_MOST_STUDENTS = 100_000
_LONGEST_NAME = 200


def answer_key(machine: Machine, students: Iterable[str], key: str) -> pd.DataFrame:
    """A row for each student: the `code` to hand out, and the `answer`, "fair" or "rigged".

    A rigged machine has `symbol` half as often as advertised on `reel`, counted from 0. `pulls` is
    how many it takes to tell. Each code depends on the student's name and on your secret `key`
    alone, so the same call gives the same key, and a latecomer changes nobody else's code.

    >>> sw.answer_key(sw.classic(), ["Student 1"], "a secret")
         student         code  answer  reel  symbol  pulls
    0  Student 1  NJMSV-BHXJN  rigged     2  ORANGE    600
    """
    import pandas as pd

    machine = advertised(machine)
    if not (is_whole(key) or (isinstance(key, str) and key.strip())):
        raise SlotError(f"The key must be a secret word or phrase of yours, not {shown(key)}.")
    given = items(students, "The students", _MOST_STUDENTS)
    rows = []
    for name in distinct_names(given, "A student's name", _LONGEST_NAME):
        puzzle = mystery(machine, new_code(machine, str(key).strip(), name_key(name)))
        rigging = rigging_of(puzzle)
        answer = ("rigged", rigging.reel, rigging.symbol) if rigging else ("fair", None, None)
        rows.append((name, puzzle.code, *answer, puzzle.pulls_needed))
    columns = ["student", "code", "answer", "reel", "symbol", "pulls"]
    return pd.DataFrame(rows, columns=columns).astype({"reel": "Int64"})


def mark(key: pd.DataFrame, answers: Mapping[str, str]) -> pd.DataFrame:
    """The key with each student's `given` answer, and whether it is `correct`.

    `answers` maps a name or a code to "fair" or "rigged". A student with none is left blank.

    >>> key = sw.answer_key(sw.classic(), ["Student 1", "Student 2"], "a secret")
    >>> sw.mark(key, {"Student 1": "rigged"})["correct"].tolist()
    [True, <NA>]
    """
    if not {"student", "code", "answer"} <= set(getattr(key, "columns", ())):
        raise SlotError("The first argument must be the frame that answer_key gave.")
    if not hasattr(answers, "items"):
        raise SlotError("Give the answers by name or code, as in {'Student 1': 'rigged'}.")
    rows = {_code_key(code): row for row, code in enumerate(key["code"])}
    rows |= {name_key(str(name)): row for row, name in enumerate(key["student"])}
    given: list[str | None] = [None] * len(key)
    for who, answer in answers.items():
        name = clean_name(who, "A student's name", _LONGEST_NAME)
        row = rows.get(name_key(name), rows.get(_code_key(name)))
        if row is None:
            hint = suggestion(name, map(str, [*key["student"], *key["code"]]))
            raise SlotError(f"{name!r} is not in the key. {hint}")
        if given[row]:
            raise SlotError(f"There are two answers for {key['student'].iloc[row]!r}.")
        if answer and answer == answer:  # an empty cell is NaN, which is not equal to itself
            with located(name):
                given[row] = choice(answer, ("fair", "rigged"), "answer")
    marked = key.assign(given=np.array(given))
    correct = (marked["given"] == marked["answer"]).astype("boolean")
    return marked.assign(correct=correct.mask(marked["given"].isna()))


def _code_key(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()
