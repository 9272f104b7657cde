"""The public functions that put a question to a source: `ask`, `estimate` and `intervals`."""

from slotwidget.experiments.sources import Source, problem_from
from slotwidget.questions.answer import Answer
from slotwidget.questions.intervals import Intervals
from slotwidget.questions.problem import Definition
from slotwidget.questions.solution import ParsedProblem, Solution
from slotwidget.questions.trial import Trial


def ask(
    source: Source, question: str | None = None, *, seen: object = None, **names: Definition
) -> Answer:
    """Answer a question about one trial, or about a run of them, exactly.

    Args:
        source: A set-up, a machine or a built-in one's name, an `urn`, or `one_of` several.
        question: Such as "P(win | reel 1 is Bell)", "E(prize)" or "count(Cherry)". Without one,
            the last line of the set-up is the question.
        seen: A Game, or a frame or move log of pulls from that source. The answer is given those.
        **names: Words of your own, each for some text or for a function of the window.

    >>> sw.ask(sw.classic(), "P(reel 1 is Bell | win)")
    <Answer: P(reel 1 is Bell | win) = 2/43 ≈ 0.0465116>
    >>> print(sw.ask(sw.dice(2), "P(A or B)", A="reel 1 is 6", B="reel 2 is 6").value)
    11/36
    >>> print(sw.ask("bag = 3 Red, 5 Blue; hand = draw 2 from bag; P(all Red)").value)
    3/28
    """
    return Answer(Solution(problem_from(source, question, names, seen=seen)))


def estimate(
    source: Source,
    question: str | None = None,
    *,
    pulls: int,
    seed: int | None = None,
    seen: object = None,
    **names: Definition,
) -> Trial:
    """Simulate a question that is too large for `ask`, whose other arguments it takes.

    >>> trial = sw.estimate(sw.coins(1), "E(1 / wait(reel 1 is H))", pulls=10_000, seed=1)
    >>> round(trial.value, 1)
    0.7
    """
    return Trial(ParsedProblem(problem_from(source, question, names, seen=seen)), pulls, seed)


def intervals(
    source: Source,
    variable: str,
    *,
    pulls: int,
    samples: int = 100,
    level: float = 0.95,
    seed: int | None = None,
    **names: Definition,
) -> Intervals:
    """Take many samples, and see how many of their confidence intervals hold the exact mean.

    Each is the textbook's t interval, mean ± t × s/√n. An event counts as 0 or 1.

    Args:
        source: A set-up, a machine or a built-in one's name, or an `urn`.
        variable: A number or an event in the language of `ask`, such as "prize" or "win".
        pulls: The size of each sample, n. For a total, a mean or a wait, so many whole runs.
        samples: How many intervals to make. Times `pulls`, it can be at most a million.
        level: The confidence that each interval claims.
        seed: Repeats the samples.
        **names: Words of your own, as for `ask`.

    >>> round(sw.intervals(sw.dice(1), "reel 1", pulls=30, samples=20_000, seed=1).coverage, 2)
    0.95
    """
    parsed = ParsedProblem(problem_from(source, variable, names))
    return Intervals(parsed, pulls, samples, level, seed)
