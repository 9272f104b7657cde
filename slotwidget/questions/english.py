"""A question read back in plain English."""

import re

from slotwidget.common.formatting import MINUS, written
from slotwidget.common.nouns import plural, singular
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
    "median": "median",
    "": "distribution",
}
_AGGREGATES = {"sum": "sum", "max": "highest", "min": "lowest", "product": "product"}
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
            case terms.Operation(sign="even" | "odd" | "prime"):
                return f"{self.phrase(event.operands[0])} is {_among((event.sign,), holds)}"
            case terms.Operation(sign="if"):
                if_so, test, otherwise = event.operands
                first, second = self.clause(if_so, holds), self.clause(otherwise, holds)
                return f"{first} if {self.clause(test)}, and otherwise {second}"
        assert isinstance(event, terms.Operation)
        # By De Morgan's laws, an opposite needs no "it is not so that".
        sign = event.sign if holds else _OPPOSITES[event.sign]
        if sign in ("and", "or"):
            parts = [self._joined(each, sign, holds) for each in event.operands]
            if subject := _subject_of_a_range(event):  # which is named just once
                parts[1] = parts[1].removeprefix(f"{self.phrase(subject)} is ")
            return f" {sign} ".join(parts)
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
                return self._count(term)
            case terms.Grouping():
                return self._grouping(term)
            case terms.Position():
                is_unique = len(term.labels) == 1 and not self.words.draw(term.draw).can_repeat
                which = f"{'' if is_unique else 'the first '}{listed(term.names, 'or')}"
                return f"the position of {which}{self._in(term.draw)}"
            case terms.Aggregate():
                return f"the {_AGGREGATES[term.how]} of {self.items(term.draw)}"
            case terms.UserFunction():
                return term.name
            case terms.Repeat():
                return self._repeat(term)
            case terms.Measure():
                return self._measure(term)
            case terms.Operation():
                return self._arithmetic(term)
        return f"the {self.words.device}"

    def noun(self, term: Term) -> str:
        """The one word for a term, such as 'win', or "" if it has none."""
        return self.words.variables[term.name].noun if isinstance(term, terms.Named) else ""

    def items(self, draw: str) -> str:
        """A draw as a noun: 'the dice', or 'hand' if it has that name."""
        words = self.words.draw(draw)
        is_its_noun = singular(words.name.casefold()) in ("", words.noun)
        return f"the {plural(words.noun)}" if is_its_noun else words.name

    def notation(self, event: Term, holds: bool = True) -> str:
        """An event in few words, as it goes in P(…): 'ill and not pos'."""
        if isinstance(event, terms.Named) and (name := self.words.variables[event.name].name):
            return name if holds else f"not {name}"
        if negated := operands(event, "not"):
            if holds and operands(negated[0], "and", "or"):
                return f"not ({self.notation(negated[0])})"
            return self.notation(negated[0], not holds)
        if holds and isinstance(event, terms.Operation) and event.sign in ("and", "or"):
            parts = terms.joined_by(event.sign, event)
            texts = [(self.notation(part), operands(part, "and", "or")) for part in parts]
            return f" {event.sign} ".join(f"({x})" if is_mixed else x for x, is_mixed in texts)
        if operands(event, "and", "or"):
            return f"not ({self.notation(event)})"
        return self.clause(event, holds)

    def _in(self, draw: str) -> str:
        return f" in {self.items(draw)}" if len(self.words.draws) > 1 else ""

    def _item(self, term: terms.Item | terms.ItemIs) -> str:
        draw = self.words.draw(term.draw)
        if draw.most == 1 and (draw.key or draw.item != "reel"):
            return draw.name or f"the {draw.item}"
        is_its_noun = singular(draw.name.casefold()) in ("", draw.noun)
        item = f"{draw.noun} {term.position + 1}"
        if not is_its_noun and len(self.words.draws) > 1:
            return f"{item} of {draw.name}"
        return item if term.row is None else f"row {term.row + 1} of {item}"

    def _count(self, term: terms.Count) -> str:
        if not term.names:
            return f"the size of {self.items(term.draw)}"
        count = f"the count of {listed(term.names, 'or')}{self._in(term.draw)}"
        return f"{count} in view" if term.in_view else count

    def _grouping(self, term: terms.Grouping) -> str:
        noun = "symbols" if self.words.item == "reel" else "results"
        if term.name:
            noun = f"kinds among {term.name}" if "/" in term.name else plural(term.name)
        if term.how == "different":
            return f"the number of different {noun}{self._in(term.draw)}"
        alike = f"of one {singular(noun)}" if term.name else "that are alike"
        return f"the largest number {alike}{self._in(term.draw)}"

    def _how_many(self, count: terms.Count, sign: str, number: int) -> str:
        """A count compared with a number, as 'at least 2 of the cards are Ace'."""
        draw, kind = self.words.draw(count.draw), listed(count.names, "or")
        things = f"the {plural(draw.noun)}"
        if len(self.words.draws) > 1 and self.items(count.draw) != things:
            things += f" in {draw.name}"
        if (sign, number) in (("=", 0), ("<", 1), ("<=", 0)):
            return f"none of {things} is {kind}"
        if (sign, number) in (("!=", 0), (">", 0)):
            sign, number = ">=", 1
        if number == draw.most == draw.fewest > 1 and sign in ("=", "!="):
            return f"{'all' if sign == '=' else 'not all'} of {things} are {kind}"
        how_many = _HOW_OFTEN[sign].replace("less", "fewer")
        return f"{how_many} {number:,} of {things} {'is' if number == 1 else 'are'} {kind}"

    def _comparison(self, sign: str, one: Term, other: Term) -> str:
        if isinstance(one, terms.Constant) and not isinstance(other, terms.Constant):
            one, other, sign = other, one, sign.translate(_MIRROR)
        left, right, relation = self.phrase(one), self.phrase(other), _RELATIONS[sign]
        match one, other:
            case terms.Count(), terms.Constant(value=int(n)) if self._is_in_plain_words(one):
                return self._how_many(one, sign, n)
            case terms.Count(), terms.Constant(value=1) if sign == "<":
                return f"{left} is 0"
            case terms.Repeat(how="total", each=each), terms.Constant() if each.kind == "event":
                happens = f"there is a {self.noun(each)}" if self.noun(each) else self.clause(each)
                trials = counted(one.trials, self.words.trial)
                how_often = "none" if (sign, right) == ("=", "0") else f"{_HOW_OFTEN[sign]} {right}"
                return f"{happens} on {how_often} of {trials}"
        if sign in ("=", "!=") and not isinstance(other, terms.Constant):
            relation += " the same as"
        if ", given" in left:
            left += ","
        return f"{left} {relation} {right}"

    def _is_in_plain_words(self, count: terms.Count) -> bool:
        draw = self.words.draw(count.draw)
        return bool(count.names) and draw.item != "reel" and draw.most > 1

    def _joined(self, event: Term, sign: str, holds: bool) -> str:
        """A part of an `and` or an `or`, in brackets if it is read as the other of those."""
        while negated := operands(event, "not"):
            event, holds = negated[0], not holds
        clause = self.clause(event, holds)
        reads_as_the_other = operands(event, _OPPOSITES[sign] if holds else sign)
        return f"({clause})" if reads_as_the_other else clause

    def _arithmetic(self, term: terms.Operation) -> str:
        if term.sign == "if":
            if_so, test, otherwise = term.operands
            return f"({self.phrase(if_so)} if {self.clause(test)}, else {self.phrase(otherwise)})"
        if term.sign in ("max", "min"):
            which = "larger" if term.sign == "max" else "smaller"
            return f"the {which} of {' and '.join(map(self.phrase, term.operands))}"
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
            needs_brackets = term.sign != "if" and not binds_first(term, whole, is_last)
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
        if term.name == "P" and all(map(self._is_a_given_event, terms.leaves(*term.terms))):
            text = f"the chance of {self.notation(term.subjects[0])}"
            if terms.leaves(*term.terms):
                return f"{text}, given {self.notation(term.given)}" if term.given else text
        if term.name == "quantile":
            text = (
                f"the {self.phrase(term.subjects[1])} quantile of {self.phrase(term.subjects[0])}"
            )
        elif term.name == "P":
            text = f"the chance that {self.clause(term.subjects[0])}"
        else:
            is_joint = not term.name and len(term.subjects) > 1
            what = "joint distribution" if is_joint else _MEASURES[term.name]
            text = f"the {what} of {' and '.join(map(self.phrase, term.subjects))}"
        return f"{text}, given that {self.clause(term.given)}" if term.given else text

    def _is_a_given_event(self, term: Term) -> bool:
        is_named = isinstance(term, terms.Named) and self.words.variables[term.name].name
        return term.kind == "event" and bool(is_named)


def binds_first(part: terms.Operation, whole: terms.Operation, is_last: bool) -> bool:
    """Whether a part of some arithmetic is read rightly with no brackets around it."""
    if whole.sign in ("+", "-"):
        return part.sign in ("*", "/", "^") or (part.sign in ("+", "-") and not is_last)
    return whole.sign == "*" and (part.sign == "^" or (part.sign == "*" and not is_last))


def _subject_of_a_range(event: terms.Operation) -> Term | None:
    """The X of an event such as 2 < X and X < 7."""
    comparisons = [operands(part, "<", "<=", ">", ">=") for part in event.operands]
    subjects = {x for sides in comparisons for x in sides if not isinstance(x, terms.Constant)}
    return subjects.pop() if all(comparisons) and len(subjects) == 1 else None


def _among(names: tuple[str, ...], holds: bool) -> str:
    if holds:
        return listed(names, "or")
    if len(names) == 2:
        return f"neither {names[0]} nor {names[1]}"
    return f"not {listed(names, 'or')}"
