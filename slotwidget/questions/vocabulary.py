"""The terms that an experiment's words stand for, and what to say of words that it lacks."""

import re
from collections.abc import Sequence

from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, shown, suggestion
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic import FUNCTIONS
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.syntax import Label, QuestionError, Span
from slotwidget.questions.terms import Aggregate, Constant, Count, Item, Named, Picked, Term
from slotwidget.questions.words import number_of

MEASURES = ("P", "E", "Var", "SD", "Cov", "Corr")
REPEATS = ("total", "mean", "wait")
AGGREGATES = ("sum", "max", "min", "different")
RESERVED_VARIABLES = ("prize", "gain", "win", "free_spins")  # whether or not an experiment has them
RESERVED_WORDS = (*RESERVED_VARIABLES, "machine", "reel", "reels", "draw", "draws", "row")

_FUNCTIONS_BY_KEY = {
    name.casefold(): name for name in (*MEASURES, *REPEATS, *AGGREGATES, "count", "in_view")
}


def spelling(name: str) -> str:
    """A label as a question must spell it."""
    if syntax.is_a_plain_name(name) and name_key(name) not in RESERVED_WORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


class Vocabulary:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.words = experiment, experiment.words
        self._hypotheses = [each.name for each in experiment.hypotheses]
        # Both are by `name_key`, for labels and groups alike.
        self._spellings: dict[str, str] = {}
        self._members: dict[str, set[str]] = {}
        single_labels = [(label, (label,)) for label in self.words.labels]
        for name, members in [*single_labels, *self.words.groups.items()]:
            self._spellings.setdefault(name_key(name), name)
            self._members.setdefault(name_key(name), set()).update(members)
        self._some_label = spelling(self.words.labels[0])
        self._some_event = f"{self.words.item} 1 is {self._some_label}"

    def knows(self, name: str) -> bool:
        """Whether this is a label or a group."""
        return name_key(name) in self._members

    def item(self, span: Span, position: int, row: int | None = None) -> Item:
        """The term for `reel 2` or `reel 2 row 1`, which count from 1."""
        words = self.words
        _check_range(span, position, len(words.positions), words.item)
        if row is not None:
            _check_range(span, row, min(words.heights), "row")
            is_the_middle = all(row - 1 == height // 2 for height in words.heights)
            row = None if is_the_middle else row - 1
        labels = set(words.positions[position - 1])
        is_numeric = all(number_of(label) is not None for label in labels)
        return Item("number" if is_numeric else "symbol", span, position - 1, row)

    def word(self, span: Span, name: str, *, is_quoted: bool) -> Term:
        """The term for a word that stands alone. In quotes, it can only be a label."""
        key = "" if is_quoted else name_key(name)
        variables, item = self.words.variables, self.words.item
        if key in variables:
            return Named(variables[key].kind, span, key)
        if key == "free_spins":
            raise span.error("There are no free spins here. Try sw.three_stars().")
        if key in RESERVED_VARIABLES:
            raise span.error(f"There are no prizes here. Ask about {self._some_event}, say.")
        if key == "machine":
            if not self._hypotheses:
                raise span.error(
                    "There is only one machine. To choose among several, use sw.one_of."
                )
            return Picked("symbol", span)
        if self.knows(name):
            return Constant("symbol", span, self._spellings[name_key(name)])
        if key in RESERVED_WORDS:
            raise span.error(f"Write {item} 1 for one, or sum({item}s) and the like for all.")
        if key in _FUNCTIONS_BY_KEY:
            raise span.error(f"Write this as {self.example(_FUNCTIONS_BY_KEY[key])}.")
        hint = suggestion(name, [*variables, *self._spellings.values()])
        raise span.error(f"{shown(name)} is no symbol or word. {hint}")

    def labels(self, typed: Sequence[Label]) -> tuple[frozenset[str], tuple[str, ...]]:
        """The labels that some names of labels and groups stand for, and those names' spellings."""
        for span, name in typed:
            if not self.knows(name):
                hint = suggestion(name, self._spellings.values())
                raise span.error(f"There is no symbol {shown(name)}. {hint}")
        keys = [name_key(label.name) for label in typed]
        members = frozenset(member for key in keys for member in self._members[key])
        return members, tuple(self._spellings[key] for key in keys)

    def hypothesis_names(self, typed: Sequence[Label]) -> tuple[str, ...]:
        known = {name_key(name): name for name in self._hypotheses}
        for span, name in typed:
            if name_key(name) not in known:
                hint = suggestion(name, known.values())
                raise span.error(f"There is no machine {shown(name)}. {hint}")
        return tuple(known[name_key(label.name)] for label in typed)

    def count(self, span: Span, function: str, typed: Sequence[Label]) -> Count:
        in_view = function == "in_view" and max(self.words.heights) > 1
        return Count("number", span, *self.labels(typed), in_view=in_view)

    def aggregate(self, span: Span, how: str) -> Aggregate:
        if how != "different":
            for label in self.words.labels:
                if number_of(label) is None:
                    raise span.error(
                        f"{label} is not a number. To count it, write count({spelling(label)})."
                    )
        return Aggregate("number", span, how)

    def function(self, span: Span) -> str:
        """The usual spelling of the function that is named here."""
        key = name_key(str(span))
        if key not in _FUNCTIONS_BY_KEY:
            hint = suggestion(key, [*_FUNCTIONS_BY_KEY.values(), *FUNCTIONS])
            raise span.error(f"There is no function {shown(str(span))}. {hint}")
        return _FUNCTIONS_BY_KEY[key]

    def example(self, function: str) -> str:
        """A call of this function that the experiment can answer."""
        variables, items = self.words.variables, f"{self.words.item}s"
        event = "win" if "win" in variables else self._some_event
        number = "prize" if "prize" in variables else f"count({self._some_label})"
        match function:
            case "P" | "wait":
                return f"{function}({event})"
            case "E" | "Var" | "SD":
                return f"{function}({number})"
            case "Cov" | "Corr":
                return f"{function}({number}, different({items}))"
            case "total" | "mean":
                return f"{function}({number}, 10)"
            case "count" | "in_view":
                return f"{function}({self._some_label})"
        return f"{function}({items})"

    def not_an_event(self, term: Term) -> str:
        """The message for a term that stands where an event must."""
        typed = term.span
        if isinstance(term, Constant) and term.kind == "number":
            remedy = f"Write each comparison in full: X = 1 or X = {typed}."
        elif isinstance(term, Constant):
            remedy = f"Say where, as in {self.words.item} 1 is {typed}."
        elif isinstance(term, Picked):
            remedy = f"Say which: machine is {spelling(self._hypotheses[0])}."
        elif isinstance(term, Item) or term.kind == "symbol":
            remedy = f"Say which, as in {typed} is {self._some_label}."
        else:
            remedy = f"Compare it, as in {typed} > 2, or ask for E({typed})."
        return f"{typed} is a {term.kind}, and an event is needed here. {remedy}"

    def not_a_number(self, term: Term) -> str:
        """The message for a symbol that stands where a number must."""
        typed = term.span
        if isinstance(term, Constant):
            remedy = f"Write count({typed}), or {self.words.item} 1 is {typed}."
        else:
            remedy = f"Write ({typed} is …), which counts as 0 or 1."
        return f"{typed} is a symbol, not a number. {remedy}"

    def about_missing_quotes(self, fault: Span) -> QuestionError | None:
        """The likelier cause of a fault that lies in a name which needs quotes and has none."""
        names = sorted([*self._spellings.values(), *self._hypotheses], key=len, reverse=True)
        for name in names:
            used_as_a_name = rf"(?:\bis|\bnot|[=(/]) *({re.escape(name)})(?!\w)"
            for match in re.finditer(used_as_a_name, fault.whole, re.IGNORECASE):
                start, end = match.span(1)
                if start <= fault.end and fault.start <= end + 1 and _needs_quotes(name):
                    span = Span(fault.whole, start, end)
                    return span.error(f"This name goes in quotes: {spelling(name)}.")
        return None


def _needs_quotes(name: str) -> bool:
    """Whether a name needs quotes even after `is`, where win or -1 can only be a name."""
    return not syntax.is_a_plain_name(name) and number_of(name) is None


def _check_range(span: Span, number: int, most: int, noun: str) -> None:
    if not 1 <= number <= most:
        there_are = f"There {'is' if most == 1 else 'are'} {counted(most, noun)}"
        raise span.error(f"{there_are}, counted from 1. Type a {noun} from 1 to {most}.")
