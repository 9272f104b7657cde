"""A student's own trials of a set-up, and what the last of them showed."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypeAlias, TypedDict, cast

import numpy as np

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Value
from slotwidget.common.formatting import written
from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted
from slotwidget.experiments.setups.model import FACTS
from slotwidget.experiments.setups.playing import Played
from slotwidget.experiments.setups.setup import Setup
from slotwidget.experiments.setups.stages import Distribution, Draw
from slotwidget.questions.arithmetic import calculate
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.splitting import has_unknowns
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Item, Named, Term, Variable, measures, variables_in

Look: TypeAlias = Literal["die", "coin", "card", "ball", "number", "event"]

_MOST_TRIALS = 100_000
_MOST_ITEMS = 5_000_000  # in all the trials
_BATCH_TRIALS, _BATCH_ITEMS = 250, 50_000
_MOST_COLUMNS = 32
_MOST_REELS = 30  # for one draw
_MOST_GROUPS = 12
_PASSING = 8  # the labels that blur past on a reel
_LOOKS: dict[str, Look] = {"die": "die", "coin": "coin", "card": "card"}
_OPEN = "These facts leave some chances open, so"


class Reels(TypedDict):
    """One draw, variable or event, with a reel for each item."""

    name: str
    look: Look
    shown: Sequence[str]  # "" on each reel before the first trial
    more: int  # the items that there is no room for
    passing: Sequence[str]  # to blur past during a spin


class Showing(TypedDict):
    groups: Sequence[Reels]
    outcomes: Sequence[tuple[str, str]]  # each part of the question, with its value on this trial
    note: str
    canPlay: bool


class Trials:
    """The trials so far. They are drawn ahead in batches, so that single ones cost little."""

    def __init__(self, setup: Setup, rng: np.random.Generator) -> None:
        self.count = 0
        self._model, self._rng = setup.model, rng
        items = max(1, sum(draw.most for draw in setup.words.draws))
        self._batch_size = max(1, min(_BATCH_TRIALS, _BATCH_ITEMS // items))
        self._most = min(_MOST_TRIALS, _MOST_ITEMS // items)
        self._batches: list[Played] = []
        self._columns: dict[Variable, list[Cell]] = {}

    def play(self, more: int, question: Term | None) -> None:
        if refusal := self._refusal(question):
            raise SlotError(refusal)
        if self.count == self._most:
            most = counted(self._most, self._model.words.trial)
            raise SlotError(f"The tally is full, at {most}. Press Start again.")
        wanted = min(self.count + more, self._most)
        while len(self._batches) * self._batch_size < wanted:
            self._batches.append(Played(self._model, self._batch_size, self._rng))
        self.count = wanted

    def record(self, variables: Sequence[Variable]) -> Space:
        """A row for each trial so far."""
        columns: dict[Term, Sequence[Cell]] = {
            each: self._column(each)[: self.count] for each in variables
        }
        return Space(columns, [1] * self.count)

    def showing(self, question: Term | None) -> Showing:
        """The last trial. Of facts that leave chances open, it shows only what is settled."""
        if refusal := self._refusal(question):
            return Showing(groups=[], outcomes=[], note=refusal, canPlay=False)
        parts = _parts_of(question)
        if not self._is_all_settled:
            groups = [self._reel_for(str(part.span), part) for part in parts]
            note = f"{_OPEN} only the question itself is played."
            return Showing(groups=groups, outcomes=[], note=note, canPlay=True)
        groups, note = self._groups(), ""
        if len(groups) > _MOST_GROUPS:
            note = f"There is no room to show {len(groups) - _MOST_GROUPS} more."
        names = [group["name"].casefold() for group in groups]
        outcomes = []
        for part in parts:
            if self.count and str(part.span).casefold() not in names:
                outcomes.append((str(part.span), self._last_value(part)))
        return Showing(groups=groups[:_MOST_GROUPS], outcomes=outcomes, note=note, canPlay=True)

    def is_settled(self, question: Term | None) -> bool:
        """Whether every distribution that fits the facts would give the question the same tally."""
        if self._is_all_settled:
            return True
        parts = _parts_of(question)
        if not parts:
            return False
        try:
            space = self._model.space(variables_in(*parts))
        except TooLargeError:
            return False
        if space.open_weights is None:
            return True
        if has_unknowns(space):
            return False
        columns = [self._model.evaluator.values_or_none(part, space) for part in parts]
        rows = list(zip(*columns, strict=True))
        for values in set(rows):
            ends = space.open_weights.range_of(space, [int(row == values) for row in rows])
            if calculate("!=", ends):
                return False
        return True

    def _refusal(self, question: Term | None) -> str:
        """Why a question cannot be played, or "" if it can."""
        if not (self._model.stages or self._model.events):
            return "Nothing here is random, so there is nothing to play."
        if not self.is_settled(question):
            return f"{_OPEN} this cannot be played. Give more facts."
        return ""

    @cached_property
    def _is_all_settled(self) -> bool:
        """Whether the facts fix the joint chances of the events and the draws that they mention."""
        model = self._model
        if not model.events:
            return True
        mentioned = model.parents(FACTS)
        single = [draw for draw in model.words.draws if draw.key in mentioned and draw.most == 1]
        items = [Item("symbol", Span(), 0, None, draw.key) for draw in single]
        try:
            regions = model.regions(items)
        except TooLargeError:
            return False
        return regions.space(variables_in(*regions.table.columns)).open_weights is None

    def _column(self, variable: Variable) -> list[Cell]:
        """A variable's value on each trial that has been drawn, whether or not it is shown yet."""
        if variable not in self._columns and len(self._columns) == _MOST_COLUMNS:
            self._columns.clear()
        column = self._columns.setdefault(variable, [])
        for batch in self._batches[len(column) // self._batch_size :]:
            column += batch.space([variable]).columns[variable]
        return column

    def _groups(self) -> list[Reels]:
        model, groups = self._model, []
        for stage in model.stages:
            if isinstance(stage, Draw):
                groups.append(self._reels_for_draw(stage.key))
            elif isinstance(stage, Distribution):
                meaning = model.words.variables[stage.key]
                variable = Named(meaning.kind, Span(), stage.key)
                groups.append(self._reel_for(meaning.name, variable))
        for event in model.events:
            groups.append(self._reel_for(model.words.variables[event.name].name, event))
        return groups

    def _reels_for_draw(self, key: str) -> Reels:
        draw = self._model.words.draw(key)
        items = [""] * max(draw.fewest, 1)
        if self.count:
            batch, trial = divmod(self.count - 1, self._batch_size)
            items = self._batches[batch].labels(key, trial)
        look = _LOOKS.get(draw.item, "ball")
        if look == "die" and len(draw.labels) != 6:  # only a cube has pips
            look = "ball"
        step = max(1, len(draw.labels) // _PASSING)
        return Reels(
            name=draw.name or (draw.item if draw.most == 1 else plural(draw.item)),
            look=look,
            shown=items[:_MOST_REELS],
            more=max(0, len(items) - _MOST_REELS),
            passing=draw.labels[::step],
        )

    def _reel_for(self, name: str, term: Term) -> Reels:
        recent = self._recent_values(term)
        shown = recent[-1:] or [""]
        if term.kind == "event":
            passing = [written(True), written(False)]
            return Reels(name=name, look="event", shown=shown, more=0, passing=passing)
        return Reels(name=name, look="number", shown=shown, more=0, passing=recent)

    def _last_value(self, term: Term) -> str:
        return self._recent_values(term, 1)[0]

    def _recent_values(self, term: Term, most: int = _PASSING) -> list[str]:
        """A term's value on each of the last few trials."""
        if not self.count:
            return []
        first = max(0, self.count - most)
        columns: dict[Term, Sequence[Cell]] = {
            each: self._column(each)[first : self.count] for each in variables_in(term)
        }
        space = Space(columns, [1] * (self.count - first))
        values = self._model.evaluator.values_or_none(term, space)
        if term.kind == "event":
            return ["–" if value is None else written(bool(value)) for value in values]
        return ["–" if value is None else written(cast(Value, value)) for value in values]


def _parts_of(question: Term | None) -> list[Term]:
    """The conditions, events and numbers that a question reads from each trial."""
    parts: list[Term] = []
    for measure in measures(question) if question else ():
        if measure.repeat:
            parts.append(measure.repeat.each)
            continue
        if measure.given:
            parts.append(measure.given)
        parts += measure.subjects
    return [part for part in dict.fromkeys(parts) if variables_in(part)]
