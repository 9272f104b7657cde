"""A question together with its experiment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from slotwidget.questions.experiment import Experiment, Observation
from slotwidget.questions.terms import Window

Definition: TypeAlias = str | Callable[[Window], object]


@dataclass(frozen=True)
class Problem:
    """The value that an answer, an exercise, a prediction, a worksheet and a page all take."""

    experiment: Experiment
    ask: str  # in the language of questions
    text: str = ""  # the teacher's own words for it
    names: Mapping[str, Definition] = field(default_factory=dict)
    seen: tuple[Observation, ...] | None = None  # earlier trials, on which the answer depends
