"""Any question of probability, with its exact answer, its working and its picture."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, cast

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, Value
from slotwidget.common.formatting import written
from slotwidget.common.tables import html_table, html_text
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.pictures.canvases import as_image, draw_on
from slotwidget.questions.pictures.drawing import CANNOT_BE_DRAWN, picture_of
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import measures, operands
from slotwidget.questions.trial import Trial

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_WIDTH = 640
_PHONE_WIDTH = 320
_MOST_IN_A_REPR = 8
_MOST_ROWS_BESIDE_A_PICTURE = 16


class Answer:
    """The exact answer that `ask` gives. In a notebook it shows its working and its picture.

    >>> sw.ask(sw.coins(2), "count(H)")
    <Answer: count(H) is 0: 1/4, 1: 1/2, 2: 1/4>
    """

    def __init__(self, solution: Solution) -> None:
        if not isinstance(solution, Solution):
            raise SlotError("An Answer is what sw.ask(source, question) gives. Call that.")
        self._solution = solution

    @property
    def value(self) -> Fraction | bool | float | None:
        """A Fraction or a bool; a float for SD, Corr and if not `exact`. None for a distribution.

        >>> sw.ask(sw.classic(), "E(prize | win)").value
        Fraction(10, 1)
        """
        return self._solution.value

    @property
    def exact(self) -> bool:
        """False only for a long run, or an endless list of waits, which is then good to 1e-9.

        >>> sw.ask(sw.classic(), "P(total(gain, 5000) > 5000)").exact
        False
        """
        return self._solution.is_exact

    @property
    def distribution(self) -> dict[Any, Fraction | float] | None:
        """The chance of each value of `X`, or each pair of `X, Y`, that can happen. Otherwise None.

        >>> sw.ask(sw.coins(1), "reel 1").distribution
        {'H': Fraction(1, 2), 'T': Fraction(1, 2)}
        """
        chances = self._solution.distribution
        return None if chances is None else dict(chances)

    @property
    def working(self) -> str:
        """The steps, a line for each.

        >>> print(sw.ask(sw.dice(2), "P(sum(dice) = 7)").working)
        The dice give 6 × 6 = 36 equally likely results.
        In 6 of the 36 equally likely results, the sum of the dice is 7.
        So the chance is 6/36 = 1/6 ≈ 0.1667.
        """
        return "\n".join(self._solution.steps)

    def to_frame(self) -> pd.DataFrame:
        """A distribution; a joint table with its margins; or the value of each part of a question.

        >>> sw.ask(sw.coins(2), "reel 1, count(H)").to_frame()
        count(H)    0    1    2  all
        reel 1
        H           0  1/4  1/4  1/2
        T         1/4  1/4    0  1/2
        all       1/4  1/2  1/4    1
        """
        import pandas as pd

        solution = self._solution
        if not (solution.variables and solution.distribution):
            parts = [*measures(solution.term), *operands(solution.term, *RELATIONS)]
            values: dict[str, object] = {str(x.span): solution.solver.value(x) for x in parts}
            values[solution.question] = solution.value
            return pd.DataFrame({"value": pd.Series(values, dtype=object).rename_axis("question")})
        chances = solution.distribution
        names = [str(subject.span) for subject in solution.variables.subjects]
        if len(names) == 1:
            index = pd.Index(list(chances), name=names[0])
            return pd.DataFrame({"chance": list(chances.values())}, index)
        pairs = cast(dict[tuple[Value, Value], Number], chances)
        xs, ys = self._in_order(x for x, _ in pairs), self._in_order(y for _, y in pairs)
        rows = [[pairs.get((x, y), Fraction()) for y in ys] for x in xs]
        rows.append([sum(column) for column in zip(*rows, strict=True)])
        index, columns = (
            pd.Index([*xs, "all"], name=names[0]),
            pd.Index([*ys, "all"], name=names[1]),
        )
        return pd.DataFrame([[*row, sum(row)] for row in rows], index, columns)

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["grid", "table", "tree", "bars", "venn", "curve"] | None = None,
    ) -> Axes:
        """A grid, a table, a tree, bars, a Venn diagram or a density; by default, what suits.

        >>> sw.ask(sw.dice(2), "P(sum(reels) = 12)").plot(kind="bars").get_title("left")
        'P(sum(reels) = 12) = 1/36 ≈ 0.0277778'
        """
        solution = self._solution
        _, picture = picture_of(solution.solver, solution.term, kind, _WIDTH)
        return draw_on(ax, picture, textwrap.fill(f"{solution.heading} {solution.headline}", 70))

    def simulate(self, pulls: int, *, seed: int | None = None) -> Trial:
        """Estimate the answer from so many pulls, or so many whole runs of them.

        >>> trial = sw.ask(sw.dice(2), "P(sum(reels) = 7)").simulate(10_000, seed=1)
        >>> abs(trial.value - 1 / 6) < 3 * trial.standard_error
        True
        """
        return Trial(self._solution, pulls, seed)

    def __repr__(self) -> str:
        solution = self._solution
        cautions = "".join(f"\nCaution: {caution}" for caution in solution.cautions)
        if solution.distribution is None:
            return f"<Answer: {solution.question} {solution.headline}>{cautions}"
        first = islice(solution.distribution.items(), _MOST_IN_A_REPR)
        pairs = [f"{written(outcome)}: {written(chance)}" for outcome, chance in first]
        if len(solution.distribution) > _MOST_IN_A_REPR:
            pairs.append("…")
        return f"<Answer: {solution.question} is {', '.join(pairs)}>{cautions}"

    def _repr_html_(self) -> str:
        return answer_html(self)

    def _in_order(self, values: Iterable[Value]) -> list[Value]:
        """The different values of one variable, in their natural order."""
        ordered = self._solution.solver.in_order({(value,): value for value in values})
        return list(ordered.values())


def solution_of(answer: Answer) -> Solution:
    """The solution inside an answer, for the rest of this package."""
    return answer._solution  # noqa: SLF001


def answer_html(answer: Answer, *, also_for_phones: bool = False) -> str:
    """An answer with its working and its picture, which a web page has in two widths."""
    solution, table, picture = solution_of(answer), "", ""
    if measures(solution.term):
        with suppress(*CANNOT_BE_DRAWN):
            widths = [_WIDTH, _PHONE_WIDTH] if also_for_phones else [_WIDTH]
            layouts = [picture_of(solution.solver, solution.term, None, w)[1] for w in widths]
            picture = as_image(*layouts)
    if solution.distribution and len(solution.distribution) <= _MOST_ROWS_BESIDE_A_PICTURE:
        header, *rows = solution.table()
        table = html_table("", rows, header)
    steps = "".join(f"<li>{html_text(step)}</li>" for step in solution.steps)
    cautions = "".join(f"<p><em>Caution: {html_text(x)}</em></p>" for x in solution.cautions)
    return (
        f"<p>{html_text(solution.experiment.name)}. {html_text(solution.english)}</p>"
        f'<p style="font-size:1.35em">{html_text(solution.heading)} '
        f"<strong>{html_text(solution.headline)}</strong></p>"
        f"{cautions}{table}<ol>{steps}</ol>{picture}"
    )
