"""A question read back in plain English."""

import re

from slotwidget.common.formatting import MINUS, written
from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted, listed
from slotwidget.questions import terms
from slotwidget.questions.arithmetic import FUNCTIONS
from slotwidget.questions.terms import Term, operands
from slotwidget.questions.words import Words

PRINTED_SIGNS = {"*": "×", "-": MINUS, "/": "÷", "!=": "≠", "<=": "≤", ">=": "≥"}

_RELATIONS = {
    "=": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
_HOW_OFTEN = {
    "=": "exactly",
    "!=": "other than",
    "<": "less than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
_OPPOSITES = {
    "=": "!=",
    "!=": "=",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "and": "or",
    "or": "and",
}
_MEASURES = {
    "E": "expected value",
    "Var": "variance",
    "SD": "standard deviation",
    "Cov": "covariance",
    "Corr": "correlation",
    "": "distribution",
}
_AGGREGATES = {"sum": "sum", "max": "highest", "min": "lowest"}
_DECIMAL = re.compile(r"−?([0-9]*\.[0-9]+%?|[0-9]+%)")
_MIRROR = str.maketrans("<>", "><")


class English:
    """Puts terms into an experiment's own words."""

    def __init__(self, words: Words) -> None:
        self.words = words

    def question(self, term: Term) -> str:
        if term.kind == "event":
            return f"Is it true that {self.clause(term)}?"
        return f"What is {self.phrase(term)}?"

    def clause(self, event: Term, holds: bool = True) -> str:
        """An event, such as 'reel 1 is Bell', or its opposite."""
        match event:
            case terms.ItemIs():
                return f"{self._item(event)} is {_among(event.names, holds)}"
            case terms.OneOf():
                return f"{self.phrase(event.subject)} is {_among(event.names, holds)}"
            case terms.Named():
                meaning = self.words.variables[event.name]
                return meaning.phrase if holds else meaning.opposite
            case terms.UserFunction():
                return f"{event.name} {'holds' if holds else 'does not hold'}"
            case terms.Operation(sign="not"):
                return self.clause(event.operands[0], not holds)
        assert isinstance(event, terms.Operation)
        # By De Morgan's laws, an opposite needs no "it is not so that".
        sign = event.sign if holds else _OPPOSITES[event.sign]
        if sign in ("and", "or"):
            return f" {sign} ".join(self._joined(each, sign, holds) for each in event.operands)
        return self._comparison(sign, *event.operands)

    def phrase(self, term: Term) -> str:
        """Any term as a noun: 'the prize', 'the chance that the pull wins'."""
        if term.kind == "event":
            return f"whether {self.clause(term)}"
        match term:
            case terms.Constant():
                typed = str(term.span).strip("() ").replace("-", MINUS)
                return typed if _DECIMAL.fullmatch(typed) else written(term.value)
            case terms.Item():
                return self._item(term)
            case terms.Named():
                return self.words.variables[term.name].phrase
            case terms.Count():
                count = f"the count of {listed(term.names, 'or')}"
                return f"{count} in view" if term.in_view else count
            case terms.Aggregate(how="different"):
                return "the number of different symbols"
            case terms.Aggregate():
                return f"the {_AGGREGATES[term.how]} of the {plural(self.words.item)}"
            case terms.UserFunction():
                return term.name
            case terms.Repeat():
                return self._repeat(term)
            case terms.Measure():
                return self._measure(term)
            case terms.Operation():
                return self._arithmetic(term)
        return "the machine"

    def noun(self, term: Term) -> str:
        """The one word for a term, such as 'win', or "" if it has none."""
        return self.words.variables[term.name].noun if isinstance(term, terms.Named) else ""

    def _item(self, term: terms.Item | terms.ItemIs) -> str:
        item = f"{self.words.item} {term.position + 1}"
        return item if term.row is None else f"row {term.row + 1} of {item}"

    def _comparison(self, sign: str, one: Term, other: Term) -> str:
        if isinstance(one, terms.Constant) and not isinstance(other, terms.Constant):
            one, other, sign = other, one, sign.translate(_MIRROR)
        left, right, relation = self.phrase(one), self.phrase(other), _RELATIONS[sign]
        match one, other:
            case terms.Count(), terms.Constant(value=1) if sign == "<":
                return f"{left} is 0"
            case terms.Repeat(how="total", each=each), terms.Constant() if each.kind == "event":
                happens = f"there is a {self.noun(each)}" if self.noun(each) else self.clause(each)
                trials = counted(one.trials, self.words.trial)
                return f"{happens} on {_HOW_OFTEN[sign]} {right} of {trials}"
        if sign in ("=", "!=") and not isinstance(other, terms.Constant):
            relation += " the same as"
        if ", given" in left:
            left += ","
        return f"{left} {relation} {right}"

    def _joined(self, event: Term, sign: str, holds: bool) -> str:
        """A part of an `and` or an `or`, in brackets if it is read as the other of those."""
        while negated := operands(event, "not"):
            event, holds = negated[0], not holds
        clause = self.clause(event, holds)
        reads_as_the_other = operands(event, _OPPOSITES[sign] if holds else sign)
        return f"({clause})" if reads_as_the_other else clause

    def _arithmetic(self, term: terms.Operation) -> str:
        parts = [self._operand(each, term, at > 0) for at, each in enumerate(term.operands)]
        if term.sign in FUNCTIONS:
            return FUNCTIONS[term.sign].phrase.format(*parts)
        if term.sign == "negative":
            return f"minus {parts[0]}"
        sign = "to the power" if term.sign == "^" else PRINTED_SIGNS.get(term.sign, term.sign)
        return f" {sign} ".join(parts)

    def _operand(self, term: Term, whole: terms.Operation, is_last: bool) -> str:
        if term.kind == "event":
            return f"(1 if {self.clause(term)}, else 0)"
        text = self.phrase(term)
        if isinstance(term, terms.Constant):
            needs_brackets = whole.sign in ("/", "^") and not text.replace(".", "").isdigit()
        elif isinstance(term, terms.Operation):
            needs_brackets = not binds_first(term, whole, is_last)
        else:
            needs_brackets = isinstance(term, terms.Measure | terms.Repeat)
        return f"({text})" if needs_brackets else text

    def _repeat(self, term: terms.Repeat) -> str:
        each, noun = term.each, self.noun(term.each)
        trials = counted(term.trials, self.words.trial)
        if term.how == "wait":
            if noun:
                return f"the wait for a {noun}{self.words.qualifier}"
            return f"the wait until {self.clause(each)}"
        if each.kind != "event":
            of_what = noun or f"of {self.phrase(each)}"
            return f"the {term.how} {of_what} over {trials}"
        amount = "number" if term.how == "total" else "share"
        if noun:
            return f"the {amount} of {plural(noun)} in {trials}"
        return f"the {amount} of times in {trials} that {self.clause(each)}"

    def _measure(self, term: terms.Measure) -> str:
        if term.name == "P":
            text = f"the chance that {self.clause(term.subjects[0])}"
        else:
            is_joint = not term.name and len(term.subjects) > 1
            what = "joint distribution" if is_joint else _MEASURES[term.name]
            text = f"the {what} of {' and '.join(map(self.phrase, term.subjects))}"
        return f"{text}, given that {self.clause(term.given)}" if term.given else text


def binds_first(part: terms.Operation, whole: terms.Operation, is_last: bool) -> bool:
    """Whether a part of some arithmetic is read rightly with no brackets around it."""
    if whole.sign in ("+", "-"):
        return part.sign in ("*", "/", "^") or (part.sign in ("+", "-") and not is_last)
    return whole.sign == "*" and (part.sign == "^" or (part.sign == "*" and not is_last))


def _among(names: tuple[str, ...], holds: bool) -> str:
    if holds:
        return listed(names, "or")
    if len(names) == 2:
        return f"neither {names[0]} nor {names[1]}"
    return f"not {listed(names, 'or')}"
