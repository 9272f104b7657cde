"""A set-up while it is being read: all that the lines so far have defined."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.names import name_key
from slotwidget.common.wording import shown
from slotwidget.experiments.setups.bags import Bag
from slotwidget.experiments.setups.facts import Fact
from slotwidget.experiments.setups.inventory import Inventory
from slotwidget.experiments.setups.stages import Draw, Stage, Union
from slotwidget.questions import syntax
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.reader import QuestionReader
from slotwidget.questions.solver import Solver
from slotwidget.questions.splitting import LEFT_OUT
from slotwidget.questions.terms import Measure, Named, Term, leaves, repeat_in
from slotwidget.questions.vocabulary import Vocabulary
from slotwidget.questions.words import DrawWords, Meaning, Words, number_of

_MOST_TERMS_IN_A_NAME = 2000
_DEEPEST_NAME = 120
_TRIALS = {"die": "roll", "coin": "toss", "card": "deal"}


class Draft:
    def __init__(self, as_experiment: Callable[[Draft], Experiment]) -> None:
        self.inventory = Inventory()
        self.line = 0  # the one that is being read
        # All of these are by `name_key`.
        self.names: dict[str, str] = {}
        self.bags: dict[str, Bag] = {}
        self.stages: dict[str, Stage] = {}
        self.draws: dict[str, DrawWords] = {}
        self.variables: dict[str, Meaning] = {}
        self.definitions: dict[str, Term] = {}
        self.events: list[Named] = []
        self.facts: list[Fact] = []
        self._cautions: list[str] = []
        self._as_experiment = as_experiment

    @property
    def bag_names(self) -> list[str]:
        return [self.names[key] for key in self.bags]

    def draw_stage(self, key: str) -> Draw | Union:
        return cast(Draw | Union, self.stages[key])

    def words(self) -> Words:
        draws, inventory = tuple(self.draws.values()), self.inventory
        nouns = {draw.item for draw in draws}
        item = nouns.pop() if len(nouns) == 1 else "draw"
        is_just_draws = bool(draws) and not self.variables
        return Words(
            item=item,
            trial=_TRIALS.get(item, "trial") if is_just_draws else "trial",
            labels=inventory.items,
            positions=(draws[0].labels,) * draws[0].most if len(draws) == 1 else (),
            groups=inventory.groups,
            families=dict(inventory.families),
            values=dict(inventory.values),
            variables=dict(self.variables),
            definitions=dict(self.definitions),
            named_draws=draws,
            device=item if item in ("die", "coin") else "set-up",
            is_sequential=item != "die",
            on_repeating=self._on_repeating(),
            cautions=tuple(self._cautions),
        )

    def _on_repeating(self) -> str:
        for stage in self.stages.values():
            if isinstance(stage, Draw) and stage.empties_its_bag:
                return (
                    "Each trial starts again with everything put back. For the wait within one "
                    "draw, use position(…)."
                )
        if self.events:
            return "Each trial is a new case, independent of the others, not the same one again."
        return ""

    def declare(self, name: str) -> str:
        """Take a new name, and return its key."""
        key = name_key(name)
        is_plain = syntax.is_a_plain_name(name) and number_of(name) is None
        if not (is_plain or key.startswith(("draw", "reel"))):
            raise SlotError(f"{shown(name)} cannot be a name. Use one word, such as hand.")
        if key in self.names:
            how = "" if self.names[key] == name else ", as letter case makes no difference"
            raise SlotError(f"{name} is already a name{how}. Choose another.")
        self.names[key] = name
        return key

    def define(self, key: str, term: Term) -> None:
        """Give a name its term, which holds in full the terms of any names that it uses."""
        level, size, depth = [term], 0, 0
        while level:
            size, depth = size + len(level), depth + 1
            if size > _MOST_TERMS_IN_A_NAME or depth > _DEEPEST_NAME:
                raise SlotError("This is too long, once the names in it are written out in full.")
            level = [part for each in level for part in each.parts]
        self.definitions[key] = term

    def check_names_against_labels(self) -> None:
        for key, name in self.names.items():
            if label := self.inventory.spelling_of(key):
                raise SlotError(f"{name} is a name, and {label} is a label. Rename one of them.")

    def caution(self, text: str) -> None:
        self._cautions.append(f"Line {self.line}: {text}")

    def reader(self) -> QuestionReader:
        return QuestionReader(Vocabulary(self._as_experiment(self)), {})

    def solver(self) -> Solver:
        return Solver(self._as_experiment(self))

    def event(self, text: str) -> Term:
        reader = self.reader()
        return of_one_trial(reader.as_event(reader.single_term(text)))

    def number(self, text: str) -> Number | Term:
        """The value of some text or, if that depends on an earlier random line, its term."""
        if (plain := number_of(text)) is not None:
            return plain
        reader = self.reader()
        term = of_one_trial(reader.as_number(reader.single_term(text)))
        return term if leaves(term) else Solver(reader.vocabulary.experiment).number(term)

    def is_a_number(self, word: str) -> bool:
        """Whether a word is the name of a number, fixed or random."""
        key = name_key(word)
        return key in self.definitions or key in self.variables or key in self.draws

    def extremes(self, number: Number | Term) -> tuple[Number, Number]:
        """The least and the greatest value of a number, but for a negligible tail."""
        if not isinstance(number, Term):
            return number, number
        solver = self.solver()
        space = solver.listed_space(Measure("number", number.span, "", (number,)), LEFT_OUT)
        values = [x for x in solver.numbers(number, space) if not isinstance(x, Polynomial)]
        if not values:
            raise number.span.error("This is continuous, and a whole number is needed here.")
        return min(values), max(values)


def of_one_trial(term: Term) -> Term:
    if repeat := repeat_in(term):
        raise repeat.span.error(
            f"A {repeat.how} repeats the whole set-up, so no random line can depend on one."
        )
    return term
