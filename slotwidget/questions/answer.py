"""Any question of probability, with its exact answer, its working and its picture."""

from __future__ import annotations

import textwrap
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import written
from slotwidget.common.tables import html_table, html_text
from slotwidget.questions.pictures.canvases import as_image, draw_on
from slotwidget.questions.pictures.drawing import picture_of
from slotwidget.questions.solution import Solved
from slotwidget.questions.terms import measures, operands
from slotwidget.questions.trial import Trial
from slotwidget.questions.values import RELATIONS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_WIDTH = 640
_MOST_IN_A_REPR = 8
_MOST_ROWS_BESIDE_A_PICTURE = 16


def ask(source: Any, question: str, *, seen: Any = None, **names: Any) -> Answer:
    """Answer a question about one pull, or about a run of pulls, exactly.

    Args:
        source: A machine or a built-in one's name, an `urn`, or `one_of` several.
        question: Such as "P(win | reel 1 is Bell)", "E(prize)" or "count(Cherry)".
        seen: A Game or a frame of pulls from that source. The answer is then given those pulls.
        **names: Words of your own, each for some text or for a function of the window.

    >>> sw.ask(sw.classic(), "P(reel 1 is Bell | win)")
    <Answer: P(reel 1 is Bell | win) = 2/43 ≈ 0.0465116>
    >>> print(sw.ask(sw.dice(2), "P(A or B)", A="reel 1 is 6", B="reel 2 is 6").value)
    11/36
    """
    return Answer(Solved(source, question, seen, names))


class Answer:
    """What `ask` gives. In a notebook it shows its working and its picture.

    >>> sw.ask(sw.coins(2), "count(H)")
    <Answer: count(H) is 0: 1/4, 1: 1/2, 2: 1/4>
    """

    def __init__(self, solved: Solved) -> None:
        if not isinstance(solved, Solved):
            raise SlotError("An Answer is what sw.ask(source, question) gives. Call that.")
        self._solved = solved

    @property
    def value(self) -> Fraction | bool | float | None:
        """A Fraction or a bool; a float for SD, Corr and if not `exact`. None for a distribution.

        >>> sw.ask(sw.classic(), "E(prize | win)").value
        Fraction(10, 1)
        """
        value: Fraction | bool | float | None = self._solved.value
        return value

    @property
    def exact(self) -> bool:
        """False only for a long run, or an endless list of waits, which is then good to 1e-9.

        >>> sw.ask(sw.classic(), "P(total(gain, 5000) > 5000)").exact
        False
        """
        return self._solved.is_exact

    @property
    def distribution(self) -> dict[Any, Fraction | float] | None:
        """The chance of each value of `X`, or each pair of `X, Y`, that can happen. Otherwise None.

        >>> sw.ask(sw.coins(1), "reel 1").distribution
        {'H': Fraction(1, 2), 'T': Fraction(1, 2)}
        """
        return self._solved.distribution and dict(self._solved.distribution)

    @property
    def working(self) -> str:
        """The steps, a line for each.

        >>> print(sw.ask(sw.dice(2), "P(sum(reels) = 7)").working)
        The reels give 6 × 6 = 36 equally likely results.
        In 6 of the 36 equally likely results, the sum of the reels is 7.
        So the chance is 6/36 = 1/6 ≈ 0.1667.
        """
        return "\n".join(self._solved.steps)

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

        solved = self._solved
        if not (solved.listed and (chances := solved.distribution)):
            parts = [*measures(solved.term), *operands(solved.term, *RELATIONS)]
            values = {str(each.span): solved.solver.value(each) for each in parts}
            values[solved.text] = solved.value
            return pd.DataFrame({"value": pd.Series(values, dtype=object).rename_axis("question")})
        names = [str(each.span) for each in solved.listed.subjects]
        if len(names) == 1:
            return pd.DataFrame({"chance": chances.values()}, pd.Index([*chances], name=names[0]))
        xs, ys = ([*solved.in_order({(key[at],): 0 for key in chances})] for at in (0, 1))
        rows = [[chances.get((x, y), Fraction()) for y in ys] for x in xs]
        rows.append([*map(sum, zip(*rows, strict=True))])
        index, columns = (
            pd.Index([*each, "all"], name=name) for each, name in zip((xs, ys), names, strict=True)
        )
        return pd.DataFrame([[*row, sum(row)] for row in rows], index, columns)

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["grid", "table", "tree", "bars"] | None = None,
    ) -> Axes:
        """The sample space, a two-way table, a tree or a distribution; by default, what suits.

        >>> sw.ask(sw.dice(2), "P(sum(reels) = 12)").plot(kind="bars").get_title("left")
        'P(sum(reels) = 12) = 1/36 ≈ 0.0277778'
        """
        solved = self._solved
        _, picture = picture_of(solved.solver, solved.term, kind, _WIDTH)
        return draw_on(ax, picture, textwrap.fill(f"{solved.text} {solved.headline}", 70))

    def simulate(self, pulls: int, *, seed: int | None = None) -> Trial:
        """Estimate the answer from so many pulls, or so many whole runs of them.

        >>> trial = sw.ask(sw.dice(2), "P(sum(reels) = 7)").simulate(10_000, seed=1)
        >>> abs(trial.value - 1 / 6) < 3 * trial.standard_error
        True
        """
        return Trial(self._solved, pulls, seed)

    def __repr__(self) -> str:
        solved = self._solved
        chances = [*islice((solved.distribution or {}).items(), _MOST_IN_A_REPR + 1)]
        pairs = [f"{written(key)}: {written(chance)}" for key, chance in chances]
        pairs[_MOST_IN_A_REPR:] = ["…"] * (len(pairs) > _MOST_IN_A_REPR)
        return f"<Answer: {solved.text} {solved.headline or 'is ' + ', '.join(pairs)}>"

    def _repr_html_(self) -> str:
        solved, picture = self._solved, ""
        if measures(solved.term):
            with suppress(TooLargeError):
                picture = as_image(picture_of(solved.solver, solved.term, None, _WIDTH)[1])
        header, *rows = solved.table() or [[]]
        return (
            f"<p>{html_text(solved.source.name)}. {html_text(solved.english)}</p>"
            f'<p style="font-size:1.35em">{html_text(solved.text)} '
            f"<strong>{html_text(solved.headline)}</strong></p>"
            + (html_table("", rows, header) if 0 < len(rows) <= _MOST_ROWS_BESIDE_A_PICTURE else "")
            + f"<ol>{''.join(f'<li>{html_text(step)}</li>' for step in solved.steps)}</ol>{picture}"
        )
