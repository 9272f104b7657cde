"""The variables at each level of a set-up's tree: causes first, and then their effects."""

from collections.abc import Sequence

from slotwidget.questions.english import English
from slotwidget.questions.pictures.categories import (
    KindOfItem,
    category,
    simple_events,
    sorted_by_kind,
)
from slotwidget.questions.pictures.story import Story
from slotwidget.questions.solver import Solver
from slotwidget.questions.syntax import OpenQuestionError, Span
from slotwidget.questions.terms import (
    Count,
    Item,
    ItemIs,
    Measure,
    Named,
    OfADraw,
    Term,
    joined,
    leaves,
    operands,
)
from slotwidget.questions.words import DrawWords

MOST_LEVELS = 3

_FEW_LABELS = 2
_FEW_LABELS_OF_A_CAUSE = 6


class TreeLevels(English):
    def __init__(self, solver: Solver, measure: Measure, story: Story) -> None:
        super().__init__(solver.experiment.words)
        self._solver, self._story = solver, story
        self._asked, self._used = measure.terms, story.terms_used()
        self._draws = {draw.key: draw for draw in self.words.draws}

    def few_items(self) -> list[Item]:
        """Every item that is drawn, if they are few and nothing else is random."""
        draws = [self._draws.get(key) for key in self._story.stages]
        fixed = [draw for draw in draws if draw and draw.fewest == draw.most]
        if len(fixed) < len(draws) or sum(draw.most for draw in fixed) > MOST_LEVELS:
            return []
        return [_item(draw, at) for draw in fixed for at in range(draw.most)]

    def levels(self) -> list[Term]:
        if items := self.few_items():
            return [self.as_needed(item) for item in items]
        return [level for key in self._story.stages for level in self._levels_of(key)]

    def as_needed(self, item: Item) -> Term:
        """An item, with its labels merged if they are many and only their kinds matter."""
        labels, story = self._draws[item.draw].labels, self._story
        few = _FEW_LABELS_OF_A_CAUSE if story.is_a_cause(item.draw) else _FEW_LABELS
        mentions = [
            leaf
            for leaf in leaves(*self._asked, *self._used)
            if isinstance(leaf, OfADraw) and self._may_be_about(leaf, item)
        ]
        kinds = [leaf for leaf in mentions if isinstance(leaf, KindOfItem)]
        if len(labels) <= few or len(kinds) < len(mentions):
            return item
        if not _are_disjoint(kinds):  # such as a rank here, and a suit elsewhere
            here = [x for x in kinds if not isinstance(x, ItemIs) or x.position == item.position]
            kinds = here or kinds
        return sorted_by_kind(item, labels, kinds or self._every_kind(), self.phrase(item))

    def _every_kind(self) -> list[KindOfItem]:
        return [leaf for leaf in leaves(*self._asked) if isinstance(leaf, KindOfItem)]

    def _may_be_about(self, leaf: OfADraw, item: Item) -> bool:
        key = self.words.draw(leaf.draw).key
        if key not in self._story.stages:  # it is of several draws as one
            return True
        if isinstance(leaf, Item) and leaf.position != item.position:
            return False
        return key == item.draw

    def _levels_of(self, key: str) -> Sequence[Term]:
        story, draw = self._story, self._draws.get(key)
        if story.is_of_facts(key):
            return self._given_events()
        if draw and draw.most == 1:
            return [self.as_needed(_item(draw, 0))]
        if story.is_a_cause(key):
            parts = (part for term in self._used for part in term.walk())
            tests = [choice[1] for part in parts if (choice := operands(part, "if"))]
            candidates = [simple_events(*tests), leaves(*self._used)]
        else:
            events = [term for term in self._asked if term.kind == "event"]
            candidates = [simple_events(*events), leaves(*self._asked)]
        for terms in candidates:
            if own := [term for term in terms if story.is_about(term, key)]:
                return own
        if draw is None:
            return []
        return [Count("number", Span(), frozenset({x}), (x,), False, key) for x in draw.labels[:-1]]

    def _given_events(self) -> list[Term]:
        """A level for each event that matters, or for each set of disjoint ones."""
        story = self._story
        causes: dict[Term, list[Term]] = {event: [] for event in story.given_events}
        for event, given in story.conditionals:
            for effect in leaves(event):
                new = (x for x in leaves(given) if x in causes and effect not in causes[x])
                causes.get(effect, []).extend(x for x in new if x != effect)

        def with_causes(events: Sequence[Term]) -> set[Term]:
            found = {event for event in events if event in causes}
            for _ in causes:
                found |= {cause for event in found for cause in causes[event]}
            return found

        of_stages = [term for term in self._used if not any(term in x for x in story.facts)]
        needed = with_causes(leaves(*self._asked, *of_stages))
        levels: list[list[Term]] = []
        for event in sorted(causes, key=lambda each: len(with_causes([each]))):
            if event in needed:
                level = next((x for x in levels if self._excludes(event, x)), None)
                if level is None or with_causes([event]) & set(level):
                    levels.append([event])
                else:
                    level.append(event)
        return [self._one_of(level) for level in levels]

    def _excludes(self, event: Term, others: Sequence[Term]) -> bool:
        try:
            return not any(self._solver.chance(joined("and", event, x)) for x in others)
        except OpenQuestionError:
            return False

    def _one_of(self, events: Sequence[Term]) -> Term:
        if len(events) == 1:
            return events[0]
        return category({self.notation(event): event for event in events}, "none of these")


def with_its_name(english: English, variable: Term) -> Term:
    """An event that has a name as 'ill' or 'not ill', where others are 'yes' or 'no'."""
    if not isinstance(variable, Named) or variable.kind != "event":
        return variable
    return category({english.notation(variable): variable}, english.notation(variable, False))


def is_about_labels(terms: Sequence[Term]) -> bool:
    """Whether some terms care only for the kinds of the items, and not for their values."""
    return all(isinstance(leaf, ItemIs | Count) for leaf in leaves(*terms))


def _are_disjoint(kinds: Sequence[KindOfItem]) -> bool:
    different = {kind.labels for kind in kinds}
    return sum(map(len, different)) == len(frozenset().union(*different))


def _item(draw: DrawWords, position: int) -> Item:
    return Item("symbol", Span(), position, None, draw.key)
