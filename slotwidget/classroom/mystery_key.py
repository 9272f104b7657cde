"""The answer key: a mystery machine for each student, and how it is rigged."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from slotwidget.catalog.mysteries import MachineLike, advertised, mystery, new_code, rigging_of
from slotwidget.classroom.rosters import roster
from slotwidget.common.checks import is_whole, items
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.names import distinct_names, name_key
from slotwidget.common.wording import shown

if TYPE_CHECKING:
    import pandas as pd

_MOST_STUDENTS = 100_000
LONGEST_NAME = 200


def answer_key(
    machine: MachineLike, students: Iterable[str] | pd.DataFrame, key: str
) -> pd.DataFrame:
    """A row for each student: the `code` to hand out, and the `answer`, "fair" or "rigged".

    A rigged machine has `symbol` half as often as advertised on `reel`, counted from 0. `pulls` is
    how many it takes to tell. Each code depends on the student's name and on your secret `key`
    alone, so the same call gives the same key, and a latecomer changes nobody else's code.

    Capitals and spaces count in the secret, so keep it in lower case. `machine` can be a built-in
    machine's name, and `students` a frame with a column `student` or `name`.

    >>> sw.answer_key(sw.classic(), ["Student 1"], "a secret")
         student         code  answer  reel  symbol  pulls
    0  Student 1  NJMSV-BHXJN  rigged     2  ORANGE    600
    """
    import pandas as pd

    machine = advertised(machine)
    if not (is_whole(key) or (isinstance(key, str) and key.strip())):
        raise SlotError(f"The key must be a secret word or phrase of yours, not {shown(key)}.")
    secret = str(key).strip()
    given = items(roster(students), "The students", _MOST_STUDENTS)
    rows = []
    for name in distinct_names(given, "A student's name", LONGEST_NAME):
        # Not student_key, which drops invisible characters: a name's code may never change.
        puzzle = mystery(machine, new_code(machine, secret, name_key(name)))
        if rigging := rigging_of(puzzle):
            answer, reel, symbol = "rigged", rigging.reel, rigging.symbol
        else:
            answer, reel, symbol = "fair", None, None
        rows.append((name, puzzle.code, answer, reel, symbol, puzzle.pulls_needed))
    if rows and secret != " ".join(secret.lower().split()):
        first_student, first_code = rows[0][:2]
        warn(
            "Capitals and extra spaces count in the secret: typed another way, it gives other "
            "codes and answers. If you are making a key again to mark with, check that "
            f"{first_student} was given {first_code}. For a new key, use lower case and single "
            "spaces."
        )
    columns = ["student", "code", "answer", "reel", "symbol", "pulls"]
    return pd.DataFrame(rows, columns=columns).astype({"reel": "Int64"})
