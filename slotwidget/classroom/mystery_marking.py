"""Marking a class's verdicts on their mystery machines, and the tests that led to them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from slotwidget.classroom import rosters
from slotwidget.classroom.exercises.typed import numbers_in
from slotwidget.classroom.faults import collect_errors, warn_of
from slotwidget.classroom.fit import Fit, goodness_of_fit
from slotwidget.classroom.mystery_key import LONGEST_NAME
from slotwidget.classroom.pearson import is_sound
from slotwidget.classroom.pool import Pool, as_game, by_student
from slotwidget.classroom.students import student_key
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import clean_name, name_key
from slotwidget.common.watched import state_of
from slotwidget.common.wording import listed, shown, suggestion

if TYPE_CHECKING:
    import pandas as pd

_ANSWER_HEADINGS = ("answer", "answers", "given", "verdict", "response")
_CODE_HEADINGS = ("code", "mystery code")
_P_VALUE_HEADINGS = ("p value", "p values", "p", "pvalue")
_P_VALUE_TOLERANCE = 0.005 + 1e-12  # two decimal places, and a float's own error
_OTHER_SECRET = "Was the key made with the same secret, capitals included, and the same names?"

# The whole answer must match: a guess at a longer sentence could mark its opposite.
_VERDICT = re.compile(
    r"(i think (that )?)?((it|mine|(my|the) machine) )?(is |s |its )?((probably|likely) )?"
    r"(?P<negated>not |isn t |isnt |non ?|un ?)?"
    r"((?P<fair>fair|honest)|rigged|biased|loaded)"
)


def mark(
    key: pd.DataFrame,
    answers: Mapping[str, str] | pd.Series[Any] | pd.DataFrame,
    *,
    evidence: object = None,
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
    students = _KeyRows(key)
    problems: list[str] = []
    responses = _read_responses(answers, with_p_values=evidence is not None)
    given, reported = _sort_responses(responses, students, problems)
    marked = key.assign(given=np.array(given))
    correct = (marked["given"] == marked["answer"]).astype("boolean")
    marked = marked.assign(correct=correct.mask(marked["given"].isna()))
    if evidence is not None:
        fits = _fits_by_row(students, evidence, problems)
        for column, marks in _mark_tests(students, fits, given, reported, problems).items():
            marked[column] = marks.array  # by position, whatever the key's index is
    marked.attrs["problems"] = problems
    warn_of(problems, "answers")
    return marked


class _Response(NamedTuple):
    """The cells of one student's answer. Any of them may be blank."""

    who: object
    answer: object
    code: object = None
    p_value: object = None


class _StudentTest(NamedTuple):
    """The test of one student's own pulls."""

    label: str  # a student's name, or a file's
    code: str | None  # of the mystery that was played; a test of counts has none
    fit: Fit


class _KeyRows:
    """The rows of an answer key, by name and by code."""

    def __init__(self, key: pd.DataFrame) -> None:
        import pandas as pd

        table = rosters.flat(key) if isinstance(key, pd.DataFrame) else pd.DataFrame()
        if not {"student", "code", "answer"} <= set(table.columns) or len(table) != len(key):
            raise SlotError("The first argument must be the frame that answer_key gave.")
        self.names = [str(name) for name in table["student"]]
        self._codes = [str(code) for code in table["code"]]
        self._by_code = {_code_key(code): row for row, code in enumerate(self._codes)}
        self._by_student: dict[str, list[int]] = defaultdict(list)
        for row, name in enumerate(self.names):
            self._by_student[student_key(name)].append(row)

    def find(self, who: object, code: object = None) -> int:
        """The row for a name or a code. A code that is given as well must be that row's."""
        if rosters.is_blank(who) and rosters.is_blank(code):
            raise SlotError("An answer has no name and no code.")
        name = clean_name(code if rosters.is_blank(who) else who, "A student's name", LONGEST_NAME)
        row = self._row_for(name)
        if not rosters.is_blank(code) and _code_key(str(code)) != _code_key(self._codes[row]):
            raise SlotError(
                f"{self.names[row]}: The answer is for the code {shown(code)}, but the key has "
                f"{self._codes[row]}. {_OTHER_SECRET}"
            )
        return row

    def _row_for(self, name: str) -> int:
        # Names that differ only by an invisible character have their own rows and codes.
        rows = self._by_student.get(student_key(name), [])
        exact = [row for row in rows if name_key(self.names[row]) == name_key(name)]
        if exact:
            return exact[-1]
        if len(rows) == 1:
            return rows[0]
        if _code_key(name) in self._by_code:
            return self._by_code[_code_key(name)]
        if rows:
            raise SlotError(
                f"{name!r} could be any of {len(rows)} names in the key, which differ only by "
                "invisible characters. Give the code instead."
            )
        hint = suggestion(name, self.names + self._codes)
        if not hint.endswith("?"):
            hint = f"If it is a code: {_OTHER_SECRET}"
        raise SlotError(f"{name!r} is not in the key. {hint}")


def _code_key(code: str) -> str:
    """A code as it is compared, without its hyphen or any other punctuation."""
    return "".join(filter(str.isalnum, code)).upper()


def _read_responses(answers: object, *, with_p_values: bool) -> list[_Response]:
    """The responses in a mapping, a series or a frame."""
    import pandas as pd

    if not hasattr(answers, "items"):
        raise SlotError("Give the answers by name or code, as in {'Student 1': 'rigged'}.")
    if not isinstance(answers, pd.DataFrame):
        return [_Response(who, answer) for who, answer in answers.items()]
    table = rosters.flat(answers)
    codes = rosters.column(table, _CODE_HEADINGS)
    p_values = rosters.column(table, _P_VALUE_HEADINGS) if with_p_values else None
    table = table.drop(columns=[each.name for each in (codes, p_values) if each is not None])
    if codes is not None and rosters.column(table, rosters.STUDENT_OR_INDEX) is None:
        table = table.assign(student=codes)
    pairs = rosters.students_and(table, _ANSWER_HEADINGS, "answer")
    blanks = [None] * len(pairs)
    code_cells = blanks if codes is None else list(codes)
    p_value_cells = blanks if p_values is None else list(p_values)
    return [
        _Response(who, answer, code, p_value)
        for (who, answer), code, p_value in zip(pairs, code_cells, p_value_cells, strict=True)
    ]


def _sort_responses(
    responses: list[_Response], students: _KeyRows, problems: list[str]
) -> tuple[list[str | None], dict[int, list[object]]]:
    """The verdict for each row of the key, if it has one, and the p-values reported, by row."""
    verdicts: dict[int, set[str]] = defaultdict(set)
    reported: dict[int, list[object]] = defaultdict(list)
    for response in responses:
        with collect_errors(problems):
            row = students.find(response.who, response.code)
            if not rosters.is_blank(response.p_value):
                reported[row].append(response.p_value)
            if not rosters.is_blank(response.answer):
                with located(students.names[row]):
                    verdict = _read_verdict(response.answer)
                verdicts[row].add(verdict)
    given: list[str | None] = [None] * len(students.names)
    for row, said in verdicts.items():
        if len(said) == 1:
            given[row] = said.pop()
        else:
            problems.append(f"{students.names[row]}: There are two answers, which disagree.")
    return given, reported


def _read_verdict(answer: object) -> str:
    """'fair' or 'rigged', from either word or from such as 'Not rigged.' and 'unfair'."""
    text = answer if isinstance(answer, str) else ""
    words = re.sub(r"[\s,'’\"-]+", " ", text.casefold()).strip(" ").rstrip(" .!")
    match = _VERDICT.fullmatch(words)
    if not match:
        raise SlotError(f"Unknown answer {shown(answer)}. Change it to 'fair' or 'rigged'.")
    if match["negated"]:
        return "rigged" if match["fair"] else "fair"
    return "fair" if match["fair"] else "rigged"


def _fits_by_row(students: _KeyRows, evidence: object, problems: list[str]) -> dict[int, Fit]:
    """Each student's test. A game goes by its mystery's code, whatever its file is called."""
    by_row: dict[int, list[_StudentTest]] = defaultdict(list)
    for test in _read_tests(evidence, problems):
        with collect_errors(problems), located(test.label):
            by_row[students.find(test.code or test.label)].append(test)
    fits = {}
    for row, tests in by_row.items():
        if len({(test.fit.pulls, test.fit.statistic) for test in tests}) == 1:
            fits[row] = tests[0].fit
        else:
            labels = listed(test.label for test in tests)
            problems.append(f"{students.names[row]}: {labels} hold different pulls. Keep one.")
    return fits


def _read_tests(evidence: object, problems: list[str]) -> list[_StudentTest]:
    """A test for each game or Fit, given in any of the ways that `pool_games` takes."""
    if isinstance(evidence, Pool):
        evidence = evidence.games
    tests = []
    for label, game_or_fit in by_student(evidence, problems):
        with collect_errors(problems), located(str(label)):
            tests.append(_test_of(str(label), game_or_fit))
    return tests


def _test_of(label: str, game_or_fit: object) -> _StudentTest:
    if isinstance(game_or_fit, Fit):
        return _StudentTest(label, None, game_or_fit)
    if isinstance(game_or_fit, Mapping | list | tuple):
        raise SlotError("For a table of counts, give its test: goodness_of_fit(counts, machine).")
    game = as_game(game_or_fit)
    mystery = state_of(game).mystery
    if not mystery:
        raise SlotError("This game was not played on a mystery. Ask for the one that was.")
    return _StudentTest(label, mystery.code, goodness_of_fit(game))


def _mark_tests(
    students: _KeyRows,
    fits: Mapping[int, Fit],
    given: list[str | None],
    reported: Mapping[int, list[object]],
    problems: list[str],
) -> dict[str, pd.Series[Any]]:
    """The columns that say how each student's verdict and p-value agree with their own pulls."""
    import pandas as pd

    rows = []
    for row, (name, verdict) in enumerate(zip(students.names, given, strict=True)):
        marks: dict[str, float | bool] = {}
        if fit := fits.get(row):
            marks.update(tested=fit.pulls, p_value=fit.p_value)
            if verdict:
                marks["sound"] = is_sound(verdict, fit.p_value)
            if row in reported:
                with collect_errors(problems), located(name):
                    marks["p_correct"] = all(_gives(typed, fit.p_value) for typed in reported[row])
        elif verdict:
            problems.append(f"{name}: There is an answer, but no usable game or test for it.")
        rows.append(marks)
    dtypes = {"tested": "Int64", "p_value": "Float64", "sound": "boolean"}
    if reported:
        dtypes["p_correct"] = "boolean"
    table = pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)
    return {column: table[column] for column in dtypes}


def _gives(typed: object, p_value: float) -> bool:
    """Whether what a student typed gives this p-value, to two decimal places or better."""
    try:
        numbers = numbers_in(str(typed))
    except SlotError:
        raise SlotError(
            f"Unknown p-value {shown(typed)}. Change it to a number, such as 0.03."
        ) from None
    return any(abs(number - p_value) <= _P_VALUE_TOLERANCE for number in numbers)
