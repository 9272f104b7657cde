"""From a statement such as `P(A | B) = 0.3` or `A and B are independent` to a fact."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import written
from slotwidget.experiments.setups.draft import Draft, of_one_trial
from slotwidget.experiments.setups.facts import MOST_EVENTS, Chance, Disjoint, Independent, Linear
from slotwidget.experiments.setups.statements import split_outside_brackets
from slotwidget.questions.rewording import in_plain_notation
from slotwidget.questions.syntax import QuestionError, Span, UnknownWordError
from slotwidget.questions.syntax_advice import NOT_JOINED
from slotwidget.questions.terms import Measure, Named, Term, leaves, measures, operands
from slotwidget.questions.words import Meaning

T = TypeVar("T")

_RELATED = re.compile(
    r"(.+?) (?:are )?(?:mutually )?(independent|disjoint|exclusive)(?: events)?\.?", re.IGNORECASE
)
_CHANCES_FIRST = re.compile(r"(P ?\(.*=[^,=]+), (\w+(?:,| and) [^=]+)", re.IGNORECASE)
_INDEPENDENT_OF = re.compile(r"(.+) is independent of (.+?)\.?", re.IGNORECASE)
_FORM = (
    "A fact gives a chance, as in P(A | B) = 0.3, or ties some together, as P(A) = 2 * P(B) does."
)


def read_fact(draft: Draft, text: str) -> bool:
    """Returns whether the text was a fact. Any new name in one is an event."""
    text = _in_plain_notation(draft, text)
    if related := _RELATED.fullmatch(text):
        if chances := _CHANCES_FIRST.fullmatch(text):
            return read_fact(draft, chances[1]) and read_fact(draft, chances[2])
        if split_outside_brackets(related[1], "=")[1:] and re.match(r"P ?\(", text, re.IGNORECASE):
            raise SlotError(f"Give this fact a line of its own, as in A and B are {related[2]}.")
        kind = Independent if related[2].casefold() == "independent" else Disjoint
        draft.facts.append(kind(draft.line, _events(draft, _listed_in(related[1]), text)))
    elif pair := _INDEPENDENT_OF.fullmatch(text):
        draft.facts.append(Independent(draft.line, _events(draft, list(pair.groups()), text)))
    elif re.search(r"\bP ?\(", text, re.IGNORECASE) and split_outside_brackets(text, "=<>≤≥")[1:]:
        _read_equations(draft, text)
    else:
        return False
    return True


def _in_plain_notation(draft: Draft, typed: str) -> str:
    """After A and B, AB means both. It could be a third blood group, so the student is told."""
    reader = draft.reader()
    text = in_plain_notation(typed, reader.vocabulary, reader.context.is_own)
    for word in re.findall(r"\b(?!.U.)[A-Z]{2,3}\b", typed):
        if word not in text:
            doubt = (
                f"{word} is read as {' and '.join(word)}. If it is an event of its own, give it "
                f"another name, such as Type{word}."
            )
            if _RELATED.fullmatch(typed):
                raise SlotError(doubt)
            draft.caution(doubt)
    return text


def _listed_in(text: str) -> list[str]:
    """The events in 'A, B and C'."""
    *earlier, last = split_outside_brackets(text, ",")
    words = [word for word in split_outside_brackets(last, " ") if word]
    parts = " ".join("\0" if word.casefold() == "and" else word for word in words).split("\0")
    return [*earlier, *(part.strip() for part in parts if part.strip())]


def _events(draft: Draft, texts: list[str], whole: str) -> tuple[Term, ...]:
    if len(texts) < 2:
        raise SlotError("Name two events or more, as in A and B are independent.")
    events = []
    for text in texts:
        event = _with_new_events(draft, lambda text=text: draft.event(text))  # type: ignore[misc]
        start = whole.find(text)
        events.append(replace(event, span=Span(whole, start, start + len(text))))
    return tuple(events)


def _read_equations(draft: Draft, text: str) -> None:
    """One equation, a chain such as P(A) = P(B) = 0.3, or several with commas between."""
    pieces = split_outside_brackets(text, ",")
    for piece in pieces if all("=" in each for each in pieces) else [text]:
        term = _with_new_events(draft, lambda piece=piece: draft.reader().single_term(piece))  # type: ignore[misc]
        links = [term]
        while chain := operands(links[0], "and"):
            links[:1] = chain
        sides = [operands(link, "=") for link in links]
        if not all(sides):
            raise term.span.error(_FORM)
        for side, _ in sides:
            _add_equation(draft, side, sides[-1][1])


def _add_equation(draft: Draft, left: Term, right: Term) -> None:
    for side in (left, right):
        for stray in leaves(side):
            raise stray.span.error(f"{stray.span} is not a fixed number. Give one, such as 0.3.")
        for measure in measures(side):
            if measure.name != "P":
                raise measure.span.error(_FORM)
            for each in measure.terms:
                of_one_trial(each)
    if isinstance(right, Measure) and not measures(left):
        left, right = right, left
    if isinstance(left, Measure) and not measures(right):
        value = draft.solver().number(right)
        if not 0 <= value <= 1:
            advice = f" For a percentage, write {right.span}%." if 1 < value <= 100 else ""
            raise right.span.error(f"A chance is from 0 to 1, not {written(value)}.{advice}")
        draft.facts.append(Chance(draft.line, left.subjects[0], left.given, value))
        return
    factors: dict[Term | None, Number] = defaultdict(int)
    _collect(draft, left, 1, factors)
    _collect(draft, right, -1, factors)
    constant = factors.pop(None, 0)
    events = tuple(event for event in factors if event)
    draft.facts.append(Linear(draft.line, events, tuple(factors.values()), -constant))


def _collect(draft: Draft, term: Term, scale: Number, factors: dict[Term | None, Number]) -> None:
    """Add a weighted sum of chances into the factor of each event. None is for the constant."""
    if not measures(term):
        factors[None] += scale * draft.solver().number(term)
    elif isinstance(term, Measure) and term.given is None:
        factors[term.subjects[0]] += scale
    elif parts := operands(term, "+", "-"):
        _collect(draft, parts[0], scale, factors)
        _collect(draft, parts[1], scale if operands(term, "+") else -scale, factors)
    elif (parts := operands(term, "*")) and not all(map(measures, parts)):
        number, chance = sorted(parts, key=lambda part: len(measures(part)))
        _collect(draft, chance, scale * draft.solver().number(number), factors)
    elif (parts := operands(term, "/")) and not measures(parts[1]):
        divisor = draft.solver().number(parts[1])
        if not divisor:
            raise parts[1].span.error("This divides by 0.")
        _collect(draft, parts[0], ratio(scale, divisor), factors)
    else:
        raise term.span.error(f"{_FORM} For a product, write A and B are independent.")


def _with_new_events(draft: Draft, read: Callable[[], T]) -> T:
    """Read some text, making an event of each word in it that has no meaning yet."""
    while True:
        try:
            return read()
        except UnknownWordError as error:
            name = str(error.span)
        except QuestionError as error:
            words = re.search(r"[^\W\d]\w* \w+$", error.span.whole[: error.span.end])
            if words and error.problem.startswith(NOT_JOINED):
                name = words[0].replace(" ", "_")
                raise error.span.error(f"An event's name is one word, such as {name}.") from None
            raise
        if len(draft.events) == MOST_EVENTS:
            raise SlotError(f"Facts can name at most {MOST_EVENTS} events, and {name} is one more.")
        key = draft.declare(name)
        draft.events.append(Named("event", Span(name, 0, len(name)), key))
        draft.variables[key] = Meaning("event", f"{name} holds", f"{name} does not hold", name=name)
