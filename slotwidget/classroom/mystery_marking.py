"""Marking a class's verdicts against the key."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from slotwidget.classroom import rosters
from slotwidget.classroom.faults import collect_errors, warn_of
from slotwidget.classroom.fit import Fit
from slotwidget.classroom.mystery_key import LONGEST_NAME
from slotwidget.classroom.student_tests import Evidence, evidence_in, follows_from, is_reported_as
from slotwidget.classroom.verdicts import read_verdict
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import clean_name, name_key
from slotwidget.common.wording import listed, shown, suggestion

if TYPE_CHECKING:
    import pandas as pd

_ANSWER = ("answer", "answers", "given", "verdict", "response")
_CODE = ("code", "mystery code")
_P_VALUE = ("p value", "p values", "p", "pvalue")
_OTHER_SECRET = "Was the key made with the same secret, capitals included, and the same names?"


def mark(
    key: pd.DataFrame,
    answers: Mapping[str, str] | pd.Series[Any] | pd.DataFrame,
    *,
    evidence: Any = None,
) -> pd.DataFrame:
    """The key with each student's `given` answer, and whether it is `correct`.

    `answers` maps a name or a code to "fair" or "rigged", or is a frame with the column `answer`
    and `student`, `code` or both. A code proves that this is the key that was handed out.

    Chance can make a sound test wrong. To mark the test, give as `evidence` the saved games, as
    for `pool_games`, or a `Fit` by name. That adds how many pulls were `tested`, their `p_value`,
    and whether the answer is `sound`: what a 5% test of those pulls says. If the answers have a
    column `p-value`, `p_correct` is whether the student gave that number.

    A student with no answer is left blank. So is one whose answer cannot be used, and all those
    are named in one warning and in the result's `attrs["problems"]`.

    >>> key = sw.answer_key(sw.classic(), ["Student 1", "Student 2", "Student 3"], "a secret")
    >>> sw.mark(key, {"Student 1": "rigged", "Student 2": "not rigged"})["correct"].tolist()
    [True, True, <NA>]
    >>> game = sw.Game(sw.mystery(sw.classic(), key["code"][0]), chips=60, seed=1)
    >>> summary = game.play(60)
    >>> marked = sw.mark(key, {"Student 1": "fair"}, evidence={"Student 1": game})
    >>> marked[["tested", "correct", "sound"]].head(1)
       tested  correct  sound
    0      60    False   True
    """
    students = _Students(key)
    problems: list[str] = []
    verdicts: dict[int, set[str]] = defaultdict(set)
    reported: dict[int, list[object]] = defaultdict(list)
    for who, answer, code, p_value in _responses(answers, with_p_values=evidence is not None):
        with collect_errors(problems):
            row = students.find(who, code)
            if not rosters.is_blank(p_value):
                reported[row].append(p_value)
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
    if evidence is not None:
        marked = marked.assign(**_marks_for_tests(students, given, reported, evidence, problems))
    marked.attrs["problems"] = problems
    warn_of(problems, "answers")
    return marked


class _Response(NamedTuple):
    who: object
    answer: object
    code: object = None
    p_value: object = None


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


def _marks_for_tests(
    students: _Students,
    given: list[str | None],
    reported: Mapping[int, list[object]],
    evidence: object,
    problems: list[str],
) -> dict[str, Any]:
    import pandas as pd

    fits = _fits_by_row(students, evidence, problems)
    rows: list[dict[str, Any]] = [{} for _ in given]
    for row, (name, verdict, marks) in enumerate(zip(students.names, given, rows, strict=True)):
        if fit := fits.get(row):
            marks.update(tested=fit.pulls, p_value=fit.p_value)
            if verdict:
                marks["sound"] = follows_from(fit.p_value, verdict)
            if row in reported:
                with collect_errors(problems), located(name):
                    marks["p_correct"] = all(is_reported_as(fit.p_value, p) for p in reported[row])
        elif verdict:
            problems.append(f"{name}: There is an answer, but no usable game or test for it.")
    kinds = {"tested": "Int64", "p_value": "Float64", "sound": "boolean"}
    if reported:
        kinds["p_correct"] = "boolean"
    table = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
    return {name: table[name].array for name in kinds}


def _fits_by_row(students: _Students, evidence: object, problems: list[str]) -> dict[int, Fit]:
    """A game goes by the code that it was played with, whatever its file is called."""
    found: dict[int, list[Evidence]] = defaultdict(list)
    for each in evidence_in(evidence, problems):
        with collect_errors(problems), located(each.label):
            row = students.find(each.code or each.label, None)
            found[row].append(each)
    fits = {}
    for row, tests in found.items():
        if len({(each.fit.pulls, each.fit.statistic) for each in tests}) == 1:
            fits[row] = tests[0].fit
        else:
            labels = listed(each.label for each in tests)
            problems.append(f"{students.names[row]}: {labels} hold different pulls. Keep one.")
    return fits


def _responses(answers: Any, *, with_p_values: bool) -> list[_Response]:
    import pandas as pd

    if not hasattr(answers, "items"):
        raise SlotError("Give the answers by name or code, as in {'Student 1': 'rigged'}.")
    if not isinstance(answers, pd.DataFrame):
        return [_Response(*pair) for pair in answers.items()]
    table = rosters.flat(answers)
    codes = rosters.column(table, _CODE)
    p_values = rosters.column(table, _P_VALUE) if with_p_values else None
    table = table.drop(columns=[each.name for each in (codes, p_values) if each is not None])
    if codes is not None and rosters.column(table, (*rosters.STUDENT, "index")) is None:
        table = table.assign(student=codes)
    pairs = rosters.students_and(table, _ANSWER, "answer")
    extras = ([None] * len(pairs) if each is None else each for each in (codes, p_values))
    return [_Response(*pair, *rest) for pair, *rest in zip(pairs, *extras, strict=True)]


def _code_key(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()
