"""How a class did on each question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotwidget.classroom.worksheets.question import Question
from slotwidget.classroom.worksheets.scripts import Script

DEEDS = {
    "reversed": "reversed the condition",
    "joint": "gave the chance of both",
    "unconditional": "ignored the condition",
    "overlap": "counted an overlap twice",
    "independent": "assumed independence",
    "complement": "gave the opposite chance",
    "unweighted": "ignored the weights",
    "stake": "mixed up prize and gain",
    "spread": "mixed up variance and SD",
    "rounding": "gave too few figures",
    "unreadable": "could not be read",
}

_MOST_NAMED = 2


class Tally(NamedTuple):
    label: str
    right: int
    wrong: int
    blank: int
    mistakes: Counter[str]  # among the wrong

    @property
    def commonest(self) -> list[str]:
        return [f"{n:,} {DEEDS[name]}" for name, n in self.mistakes.most_common(_MOST_NAMED)]


def tallies(questions: Sequence[Question], scripts: Sequence[Script]) -> Iterator[Tally]:
    """A student whose paper had no answer to a question is not counted for it."""
    for at, question in enumerate(questions):
        results = [script.results[at] for script in scripts]
        outcomes = Counter(result.outcome for result in results)
        mistakes = Counter(result.mistake for result in results if result.mistake)
        label = f"{at + 1}. {question.text}"
        yield Tally(label, outcomes["right"], outcomes["wrong"], outcomes["blank"], mistakes)
