"""The terms that an experiment's words stand for, and what to say of words that it lacks."""

import re
from dataclasses import replace

from slotwidget.common.names import name_key
from slotwidget.common.nouns import plural, singular
from slotwidget.common.wording import counted, listed, shown, suggestion
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic import FUNCTIONS
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.item_kinds import ItemKind, Kinds
from slotwidget.questions.syntax import Label, QuestionError, Span, UnknownWordError
from slotwidget.questions.terms import (
    Aggregate,
    Constant,
    Count,
    Item,
    ItemIs,
    Named,
    Picked,
    Term,
)
from slotwidget.questions.words import DrawWords, number_of

MEASURES = ("P", "E", "Var", "SD", "Cov", "Corr", "median", "quantile")
REPEATS = ("total", "mean", "wait")
AGGREGATES = ("sum", "product", "max", "min")
GROUPINGS = ("different", "most")
COUNTS = ("count", "in_view", "position")
RESERVED_VARIABLES = ("prize", "gain", "win", "free_spins")  # whether or not an experiment has them
RESERVED_WORDS = (*RESERVED_VARIABLES, "machine", "reel", "reels", "draw", "draws", "row")

_FUNCTIONS_BY_KEY = {
    name.casefold(): name for name in (*MEASURES, *REPEATS, *AGGREGATES, *GROUPINGS, *COUNTS)
}
# Any of these will do for the items of an experiment that has just one draw.
_ITEM_NOUNS = ("reel", "draw", "die", "roll", "throw", "coin", "toss", "flip", "card", "ball")


def spelling(name: str) -> str:
    """A label as a question must spell it."""
    if syntax.is_a_plain_name(name) and name_key(name) not in RESERVED_WORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


class Vocabulary:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.words = experiment, experiment.words
        self.kinds = Kinds(self.words)
        self._hypotheses = [each.name for each in experiment.hypotheses]

    def is_a_name(self, word: str) -> bool:
        """Whether the experiment gives this name to a variable, a term or a draw."""
        key, words = name_key(word), self.words
        draws = (name_key(draw.name) for draw in words.draws)
        return key in words.variables or key in words.definitions or key in draws

    def is_own(self, word: str) -> bool:
        hypotheses = map(name_key, self._hypotheses)
        return self.is_a_name(word) or self.kinds.is_spelt(word) or name_key(word) in hypotheses

    def find_draw(self, word: str) -> DrawWords | None:
        """The draw that a name or a noun, such as hand or dice, stands for."""
        key, draws = name_key(word), self.words.draws
        for draw in draws:
            if key == name_key(draw.name):
                return draw
        noun = singular(key)
        if len(draws) == 1 and noun in _ITEM_NOUNS:
            return draws[0]
        fitting = [each for each in draws if noun in (each.item, singular(name_key(each.name)))]
        return fitting[0] if len(fitting) == 1 else None

    def draw(self, span: Span, name: Span | None) -> DrawWords:
        """The draw that a term is about: the one that it names, or else the only one."""
        draws = self.words.draws
        if not draws:
            raise span.error(self.about_no_draw())
        names = [self.name_of(draw) for draw in draws]
        if name is None and len(set(names)) < len(names):
            raise span.error(
                "There are several draws. Make them one, as in draw 2, or name each, as in "
                "first = draw 1."
            )
        if name is None and len(draws) > 1:
            choices = listed((f"in {each}" for each in names), "or")
            raise span.error(f"There are several draws, so say which: {choices}.")
        draw = draws[0] if name is None else self.find_draw(str(name))
        if draw is None:
            where = name or span
            raise where.error(
                f"There is no draw {shown(str(name))}. {suggestion(str(name), names)}"
            )
        return draw

    def name_of(self, draw: DrawWords) -> str:
        """A word for a whole draw, as a question would type it."""
        return draw.name or (draw.item if draw.most == 1 and draw.key else plural(draw.item))

    def item(self, span: Span, draw: DrawWords, position: int, row: int | None = None) -> Item:
        """The term for `hand 2` or `reel 2 row 1`, which count from 1."""
        words = self.words
        _check_range(span, position, draw.most, draw.item)
        if row is not None:
            _check_range(span, row, min(words.heights), "row")
            is_the_middle = all(row - 1 == height // 2 for height in words.heights)
            row = None if is_the_middle else row - 1
        labels = draw.labels if words.named_draws else words.positions[position - 1]
        is_numeric = all(number_of(label) is not None for label in set(labels))
        return Item("number" if is_numeric else "symbol", span, position - 1, row, draw.key)

    def with_its_value(self, item: Item) -> Item | None:
        """An item that has a name and a value, as a card has, taken as the value."""
        words = self.words
        labels = words.draw(item.draw).labels
        has_values = words.values and all(words.value_of(each) is not None for each in labels)
        return replace(item, kind="number") if has_values else None

    def word(self, span: Span, name: str, *, is_quoted: bool) -> Term:
        """The term for a word that stands alone. In quotes, it can only be a label."""
        words, key = self.words, "" if is_quoted else name_key(name)
        if key in words.definitions:
            return replace(words.definitions[key], span=span)
        if key in words.variables:
            return Named(words.variables[key].kind, span, key)
        draw = self.find_draw(key) if key else None
        is_a_label = self.kinds.is_spelt(name) and (key not in RESERVED_WORDS or words.named_draws)
        if draw and draw.most == 1 and not is_a_label:
            return self.item(span, draw, 1)
        if key == "machine" and self._hypotheses:
            return Picked("symbol", span)
        if key in (*RESERVED_VARIABLES, "machine") and not is_a_label:
            raise span.error(self._about_a_missing_word(key), UnknownWordError)
        if kind := self.kinds.find(name):
            return Constant("symbol", span, kind.names[0])
        if draw or (key in RESERVED_WORDS and words.named_draws is None):
            draw = draw or words.draws[0]
            one, every = f"{draw.name or draw.item} 1", self.name_of(draw)
            raise span.error(f"Write {one} for one, or sum({every}) and the like for all.")
        if key in _FUNCTIONS_BY_KEY:
            raise span.error(f"Write this as {self.example(_FUNCTIONS_BY_KEY[key])}.")
        raise span.error(self._about_an_unknown_word(name), UnknownWordError)

    def hypothesis_names(self, typed: list[Label]) -> tuple[str, ...]:
        known = {name_key(name): name for name in self._hypotheses}
        for span, name in typed:
            if name_key(name) not in known:
                hint = suggestion(name, known.values())
                raise span.error(f"There is no {self.words.device} {shown(name)}. {hint}")
        return tuple(known[name_key(label.name)] for label in typed)

    def count(self, span: Span, kind: ItemKind, draw: DrawWords, in_view: bool = False) -> Count:
        is_tall = max(self.words.heights) > 1
        return Count("number", span, kind.labels, kind.names, in_view and is_tall, draw.key)

    def aggregate(self, span: Span, how: str, draw: DrawWords) -> Aggregate:
        for label in draw.labels:
            if self.words.value_of(label) is None:
                count = f"count({spelling(label)}{self._in(draw)})"
                raise span.error(f"{label} is not a number. To count it, write {count}.")
        return Aggregate("number", span, how, draw.key)

    def only_item_is(self, label: Constant) -> Term | None:
        """The event that a bare label means, as in P(Ace), if just one item could have it."""
        kind = self._kind_meant_by(label)
        draws = [x for x in self.words.draws if kind and not kind.labels.isdisjoint(x.labels)]
        if kind and len(draws) == 1 and draws[0].most == 1:
            return ItemIs("event", label.span, 0, None, kind.labels, kind.names, draws[0].key)
        return None

    def function(self, span: Span) -> str:
        """The usual spelling of the function that is named here."""
        key = name_key(str(span))
        if key not in _FUNCTIONS_BY_KEY:
            hint = suggestion(key, [*_FUNCTIONS_BY_KEY.values(), *FUNCTIONS])
            raise span.error(f"There is no function {shown(str(span))}. {hint}")
        return _FUNCTIONS_BY_KEY[key]

    def example(self, function: str) -> str:
        """A call of this function that the experiment can answer."""
        draws, number = self.words.draws, self._some_number
        every = self.name_of(draws[0]) if draws else "hand"
        match function:
            case "P" | "wait":
                return f"{function}({self._some_event})"
            case "E" | "Var" | "SD" | "median":
                return f"{function}({number})"
            case "quantile":
                return f"quantile({number}, 0.9)"
            case "Cov" | "Corr":
                return f"{function}({number}, {f'different({every})' if draws else number})"
            case "total" | "mean":
                return f"{function}({number}, 10)"
            case "count" | "in_view" | "position":
                return f"{function}({self._some_kind})"
        return f"{function}({every})"

    def examples(self) -> str:
        """A sentence with a few questions of different sorts that the experiment can answer."""
        words, questions = self.words, [self.example("P")]
        if not words.draws and not words.variables:
            return ""
        if words.draws and (draw := words.draws[0]).most > 1:
            if self._has_a_sum(draw):
                questions.append(f"P(at least one {spelling(draw.labels[-1])}{self._in(draw)})")
                questions.append(f"E(sum({self.name_of(draw)}))")
            else:
                questions.append(f"P(at least one {self._some_kind})")
                questions.append(f"P({self._alike(draw)} = 1)")
        elif any(meaning.kind == "number" for meaning in words.variables.values()):
            questions.append(self.example("E"))
        return f"Questions here look like {listed(questions, 'or')}."

    def _has_a_sum(self, draw: DrawWords) -> bool:
        return all(number_of(label) is not None for label in draw.labels)

    def _alike(self, draw: DrawWords) -> str:
        """A term for how many different items, or suits, a draw has."""
        if draw.item == "card" and "suit" in self.words.families:
            return f"different(suit{self._in(draw)})"
        return f"different({self.name_of(draw)})"

    def not_an_event(self, term: Term) -> str:
        """The message for a term that stands where an event must."""
        typed = term.span
        if isinstance(term, Constant) and self._kind_meant_by(term):
            if not self.words.draws:
                return self.about_no_draw()
            remedy = f"Say where, as in {self._ways_to_mean(str(typed))}."
        elif isinstance(term, Constant):
            remedy = f"Write each comparison in full: X = 1 or X = {typed}."
            if typed.fills_its_brackets:
                remedy = f"Say what is {typed}, as in {self._some_number} = {typed}."
            if self.words.draws and self.kinds.find(str(typed)):
                remedy = f"Say where, as in {self._ways_to_mean(str(typed))}."
        elif isinstance(term, Picked):
            remedy = f"Say which: machine is {spelling(self._hypotheses[0])}."
        elif isinstance(term, Item):
            remedy = f"Say which, as in {typed} is {self._some_label(self.words.draw(term.draw))}."
        elif term.kind == "symbol":
            remedy = f"Say which, as in {typed} is …"
        else:
            remedy = f"Compare it, as in {typed} > 2, or ask for E({typed})."
        noun = "label" if term.kind == "symbol" and self.words.item != "reel" else term.kind
        return f"{typed} is a {noun}, and an event is needed here. {remedy}"

    def not_a_number(self, term: Term) -> str:
        """The message for a symbol that stands where a number must."""
        typed, noun = term.span, "symbol" if self.words.item == "reel" else "label"
        if isinstance(term, Constant) and self.words.labels and not self.words.draws:
            return self.about_no_draw()
        if isinstance(term, Constant) and self.words.draws:
            draw = self._draw_with(str(term.value))
            remedy = (
                f"Write count({typed}{self._in(draw)}), or {self._first_item(draw)} is {typed}."
            )
        else:
            remedy = f"Write ({typed} is …), which counts as 0 or 1."
        return f"{typed} is a {noun}, not a number. {remedy}"

    def about_missing_quotes(self, fault: Span) -> QuestionError | None:
        """The likelier cause of a fault that lies in a name which needs quotes and has none."""
        typed = fault.whole.casefold()
        names = [x for x in (*self.kinds.spellings, *self._hypotheses) if x.casefold() in typed]
        for name in sorted(names, key=len, reverse=True):
            used_as_a_name = rf"(?:\bis|\bnot|[=(/]) *({re.escape(name)})(?!\w)"
            for match in re.finditer(used_as_a_name, fault.whole, re.IGNORECASE):
                start, end = match.span(1)
                if start <= fault.end and fault.start <= end + 1 and _needs_quotes(name):
                    span = Span(fault.whole, start, end)
                    return span.error(f"This name goes in quotes: {spelling(name)}.")
        return None

    def _kind_meant_by(self, constant: Constant) -> ItemKind | None:
        """The kind that a label names. A number is one only alone in its brackets: P(6)."""
        if constant.kind == "symbol" or constant.span.fills_its_brackets:
            return self.kinds.find(str(constant.value)) or self.kinds.find(str(constant.span))
        return None

    def about_no_draw(self) -> str:
        if self.words.labels and not self.words.variables:
            return "Nothing is drawn yet. Add a line to the set-up, such as draw 1 or draw 2."
        return f"Nothing is drawn here. Ask about {self._some_event}, say."

    def _about_a_missing_word(self, key: str) -> str:
        if self.words.named_draws is not None:
            return self._about_an_unknown_word(key)
        if key == "free_spins":
            return "There are no free spins here. Try sw.three_stars()."
        if key == "machine":
            return "There is only one machine. To choose among several, use sw.one_of."
        return f"There are no prizes here. Ask about {self._some_event}, say."

    def _about_an_unknown_word(self, name: str) -> str:
        words = self.words
        known = [
            *(x.name or key for key, x in words.variables.items()),
            *words.definitions,
            *(x.name for x in words.draws if x.name),
        ]
        known += sorted(self.kinds.spellings, key=lambda spelt: " " in spelt)  # Ace, not each ace
        if not known:
            return (
                f"{shown(name)} has no meaning yet. First say what is random, in a line such as "
                "roll 2 dice, bag = 3 Red, 5 Blue or P(A) = 0.3."
            )
        noun = "symbol or word" if words.item == "reel" else "name or label here"
        hint = suggestion(name, known)
        if not hint.endswith("?"):
            hint = f"{hint} {self.examples()}".strip()
        return f"{shown(name)} is no {noun}. {hint}"

    def _ways_to_mean(self, kind: str) -> str:
        draw = self._draw_with(kind)
        first, where = f"{self._first_item(draw)} is {kind}", self._in(draw)
        if draw.most == 1:
            return first
        return f"{first}, at least one {kind}{where} or all {kind}{where}"

    def _draw_with(self, name: str) -> DrawWords:
        """The first draw that can have an item of this kind."""
        kind, draws = self.kinds.find(name), self.words.draws
        return next((x for x in draws if kind and not kind.labels.isdisjoint(x.labels)), draws[0])

    def _first_item(self, draw: DrawWords) -> str:
        return self.name_of(draw) if draw.most == 1 and draw.key else f"{draw.name or draw.item} 1"

    def _in(self, draw: DrawWords) -> str:
        return f" in {self.name_of(draw)}" if len(self.words.draws) > 1 else ""

    def _some_label(self, draw: DrawWords) -> str:
        first = draw.labels[0]
        if self.words.named_draws is not None and " " in first:  # it has several labels
            groups = self.words.groups.items()
            first = next((name for name, members in groups if first in members), first)
        return spelling(first)

    @property
    def _some_kind(self) -> str:
        draws = self.words.draws
        return self._some_label(draws[0]) + self._in(draws[0]) if draws else "Red in hand"

    @property
    def _some_event(self) -> str:
        words = self.words
        for name, meaning in words.variables.items():
            if meaning.kind == "event":
                return meaning.name or name
        if words.draws:
            return f"{self._first_item(words.draws[0])} is {self._some_label(words.draws[0])}"
        return f"{self._some_number} > 1"

    @property
    def _some_number(self) -> str:
        names = (x.name or key for key, x in self.words.variables.items() if x.kind == "number")
        draws = self.words.draws
        if draws and self._has_a_sum(draws[0]):
            return next(names, f"sum({self.name_of(draws[0])})")
        return next(names, f"count({self._some_kind})" if self.words.draws else "X")


def _needs_quotes(name: str) -> bool:
    """Whether a name needs quotes even after `is`, where win or -1 can only be a name."""
    return not syntax.is_a_plain_name(name) and number_of(name) is None


def _check_range(span: Span, number: int, most: int, noun: str) -> None:
    if not 1 <= number <= most:
        there_are = f"There {'is' if most == 1 else 'are'} {counted(most, noun)}"
        raise span.error(f"{there_are}, counted from 1. Type a {noun} from 1 to {most}.")
