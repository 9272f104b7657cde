"""Variables that a picture makes up, to sort results into a few named cases."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from slotwidget.common.wording import listed
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Constant,
    Count,
    Item,
    ItemIs,
    Operation,
    Position,
    Term,
    joined_by,
    leaves,
    operands,
)

KindOfItem: TypeAlias = ItemIs | Count | Position  # each picks out some labels

_MOST_LABELS_IN_A_NAME = 2


@dataclass(frozen=True)
class Category(Operation):
    """The name of the first of some events that happens."""

    names: tuple[str, ...] = field(compare=False)  # in order
    heading: str = field(compare=False)


@dataclass(frozen=True)
class HowMany(Operation):
    """The number of some events that happen."""

    heading: str = field(compare=False)


def how_many_of(event: Term) -> HowMany | None:
    """How many happen of a row of events such as A and B and C and D, if the event is one."""
    (row,) = operands(event, "not") or (event,)
    events = max(joined_by("and", row), joined_by("or", row), key=len)
    if len(events) == 1:
        return None
    total: Term = Constant("number", Span(), 0)
    for each in events:
        total = Operation("number", Span(), "+", (total, each))
    heading = f"how many of the {len(events)} events happen"
    return HowMany("number", Span(), "+", total.parts, heading)


def category(cases: dict[str, Term], otherwise: str, heading: str = "") -> Category:
    """A variable from some events, by name, and the name for when none of them happens."""
    term: Term = Constant("symbol", Span(), otherwise)
    for name, event in reversed(cases.items()):
        term = Operation("symbol", Span(), "if", (Constant("symbol", Span(), name), event, term))
    return Category("symbol", Span(), "if", term.parts, (*cases, otherwise), heading)


def sorted_by_kind(
    item: Item, labels: Sequence[str], kinds: Sequence[KindOfItem], heading: str
) -> Category:
    """An item, with the labels merged that some kinds do not tell apart."""
    names = {kind.labels: listed(kind.names, "or") for kind in kinds if kind.names}
    alike: dict[tuple[str, ...], list[str]] = {}
    for label in labels:
        its_kinds = tuple(name for among, name in names.items() if label in among)
        alike.setdefault(its_kinds, []).append(label)
    cases: dict[str, Term] = {}
    for its_kinds, members in alike.items():
        if its_kinds:
            is_short = len(members) <= _MOST_LABELS_IN_A_NAME and len(its_kinds) > 1
            name = listed(members, "or") if is_short else _name_of(its_kinds, list(alike))
            among = frozenset(members)
            cases[name] = ItemIs("event", Span(), item.position, None, among, (name,), item.draw)
    if not cases:
        return category({"any": Constant("event", Span(), True)}, "", heading)
    otherwise = f"not {next(iter(cases))}" if len(cases) == 1 else "other"
    if " or " in otherwise or otherwise.startswith("not not "):
        otherwise = "other"
    return category(cases, otherwise, heading)


def simple_events(*events: Term) -> list[Term]:
    """The different events that and, or and not join to make these."""
    found: list[Term] = []
    for event in events:
        if parts := operands(event, "and", "or", "not"):
            found += simple_events(*parts)
        elif leaves(event):
            found.append(event)
    return list(dict.fromkeys(found))


def _name_of(kinds: tuple[str, ...], every_case: Sequence[tuple[str, ...]]) -> str:
    """The name of the items of just these kinds, such as 'Heart, not Face'."""
    narrower = (case for case in every_case if set(kinds) < set(case))
    lacked = dict.fromkeys(kind for case in narrower for kind in case if kind not in kinds)
    return ", not ".join([" and ".join(kinds), *lacked])
