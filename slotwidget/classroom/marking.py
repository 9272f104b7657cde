"""Marking a class's verdicts against the key."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from slotwidget.classroom import rosters
from slotwidget.classroom.answers import LONGEST_NAME
from slotwidget.classroom.problems import noting, warn_of
from slotwidget.classroom.verdicts import read_verdict
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import shown, suggestion
from slotwidget.machine.names import clean_name, name_key

if TYPE_CHECKING:
    import pandas as pd

_ANSWER = ("answer", "answers", "given", "verdict", "response")
_CODE = ("code", "mystery code")
_OTHER_SECRET = "Was the key made with the same secret, capitals included, and the same names?"


def mark(
    key: pd.DataFrame, answers: Mapping[str, str] | pd.Series[Any] | pd.DataFrame
) -> pd.DataFrame:
    """The key with each student's `given` answer, and whether it is `correct`.

    `answers` maps a name or a code to "fair" or "rigged", or is a frame with the column `answer`
    and `student`, `code` or both. A code proves that this is the key that was handed out.

    A student with no answer is left blank. So is one whose answer cannot be used, and all those
    are named in one warning and in the result's `attrs["problems"]`.

    >>> key = sw.answer_key(sw.classic(), ["Student 1", "Student 2", "Student 3"], "a secret")
    >>> sw.mark(key, {"Student 1": "rigged", "Student 2": "not rigged"})["correct"].tolist()
    [True, True, <NA>]
    """
    students = _Students(key)
    problems: list[str] = []
    verdicts: dict[int, set[str]] = defaultdict(set)
    for who, answer, code in _responses(answers):
        with noting(problems):
            row = students.find(who, code)
            if not rosters.is_blank(answer):
                with located(students.names[row]):
                    verdict = read_verdict(answer)
                verdicts[row].add(verdict)
    given: list[str | None] = [None] * len(key)
    for row, said in verdicts.items():
        if len(said) == 1:
            (given[row],) = said
        else:
            problems.append(f"{students.names[row]}: There are two answers, which disagree.")
    marked = key.assign(given=np.array(given))
    correct = (marked["given"] == marked["answer"]).astype("boolean")
    marked = marked.assign(correct=correct.mask(marked["given"].isna()))
    marked.attrs["problems"] = problems
    warn_of(problems, "answers")
    return marked


class _Response(NamedTuple):
    who: object
    answer: object
    code: object = None


class _Students:
    """The rows of a key, by name and by code."""

    def __init__(self, key: pd.DataFrame) -> None:
        import pandas as pd

        table = rosters.flat(key) if isinstance(key, pd.DataFrame) else pd.DataFrame()
        if not {"student", "code", "answer"} <= set(table.columns) or len(table) != len(key):
            raise SlotError("The first argument must be the frame that answer_key gave.")
        self.names, self._codes = [*map(str, table["student"])], [*map(str, table["code"])]
        self._rows = {_code_key(code): row for row, code in enumerate(self._codes)}
        self._rows |= {name_key(name): row for row, name in enumerate(self.names)}

    def find(self, who: object, code: object) -> int:
        """The row for a name or a code. A code that is given as well must be that row's."""
        if rosters.is_blank(who) and rosters.is_blank(code):
            raise SlotError("An answer has no name and no code.")
        name = clean_name(code if rosters.is_blank(who) else who, "A student's name", LONGEST_NAME)
        row = self._rows.get(name_key(name), self._rows.get(_code_key(name)))
        if row is None:
            hint = suggestion(name, [*self.names, *self._codes])
            if not hint.endswith("?"):
                hint = f"If it is a code: {_OTHER_SECRET}"
            raise SlotError(f"{name!r} is not in the key. {hint}")
        if not rosters.is_blank(code) and _code_key(str(code)) != _code_key(self._codes[row]):
            raise SlotError(
                f"{self.names[row]}: The answer is for the code {shown(code)}, but the key has "
                f"{self._codes[row]}. {_OTHER_SECRET}"
            )
        return row


def _responses(answers: Any) -> list[_Response]:
    import pandas as pd

    if not hasattr(answers, "items"):
        raise SlotError("Give the answers by name or code, as in {'Student 1': 'rigged'}.")
    if not isinstance(answers, pd.DataFrame):
        return [_Response(*pair) for pair in answers.items()]
    table = rosters.flat(answers)
    codes = rosters.column(table, _CODE)
    if codes is None:
        return [_Response(*pair) for pair in rosters.students_and(table, _ANSWER, "answer")]
    table = table.drop(columns=[codes.name])
    if rosters.column(table, (*rosters.STUDENT, "index")) is None:
        table = table.assign(student=codes)
    pairs = rosters.students_and(table, _ANSWER, "answer")
    return [_Response(*pair, code) for pair, code in zip(pairs, codes, strict=True)]


def _code_key(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()
