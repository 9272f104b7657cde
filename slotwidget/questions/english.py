"""A question read back in plain English."""

import re

from slotwidget.common.formatting import written
from slotwidget.common.wording import counted, listed
from slotwidget.questions import terms
from slotwidget.questions.sources import Source, has_free_spins, is_an_urn
from slotwidget.questions.terms import Term, operands

SIGNS = {"*": "×", "-": "−", "/": "÷", "!=": "≠", "<=": "≤", ">=": "≥"}

_RELATIONS = {
    **{"=": "is", "!=": "is not", "<": "is less than", "<=": "is at most"},
    **{">": "is more than", ">=": "is at least"},
}
_OPPOSITES = {
    **{"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    **{"and": "or", "or": "and"},
}
_DECIMAL = re.compile(r"−?([0-9]*\.[0-9]+%?|[0-9]+%)")
_MIRROR = str.maketrans("<>", "><")
_MEASURES = {
    **{"E": "expected value", "Var": "variance", "SD": "standard deviation"},
    **{"Cov": "covariance", "Corr": "correlation", "": "distribution"},
}


class English:
    def __init__(self, source: Source) -> None:
        self.reel, self.pull = ("draw", "try") if is_an_urn(source) else ("reel", "pull")
        self._of_which = ""
        if has_free_spins(source):
            self.pull, self._of_which = "paid spin", " of the paid spin"

    def question(self, term: Term) -> str:
        if term.kind == "event":
            return f"Is it true that {self.clause(term)}?"
        return f"What is {self.phrase(term)}?"

    def clause(self, event: Term, holds: bool = True) -> str:
        """'reel 1 is Bell', or its opposite."""
        match event:
            case terms.Shows():
                return f"{self._place(event)} is {_among(event.names, holds)}"
            case terms.OneOf():
                return f"{self.phrase(event.subject)} is {_among(event.names, holds)}"
            case terms.Payout():
                return f"the {self.pull} {'wins' if holds else 'does not win'}"
            case terms.Own():
                return f"{event.name} {'holds' if holds else 'does not hold'}"
            case terms.Operation(sign="not"):
                return self.clause(event.operands[0], not holds)
            case terms.Operation(sign="and" | "or"):
                # By De Morgan's laws, an opposite needs no "it is not so that".
                sign = event.sign if holds else _OPPOSITES[event.sign]
                parts = (self._within(each, sign, holds) for each in event.operands)
                return f" {sign} ".join(parts)
        assert isinstance(event, terms.Operation)
        return self._comparison(event.sign if holds else _OPPOSITES[event.sign], *event.operands)

    def phrase(self, term: Term) -> str:
        """'the prize', 'the chance that the pull wins'."""
        if term.kind == "event":
            return f"whether {self.clause(term)}"
        match term:
            case terms.Constant():
                typed = str(term.span).strip("() ").replace("-", "−")
                return typed if _DECIMAL.fullmatch(typed) else written(term.value)
            case terms.Place():
                return self._place(term)
            case terms.Payout():
                return f"the {term.what}{self._of_which}"
            case terms.Awarded():
                return "the number of free spins awarded"
            case terms.Count():
                return f"the count of {listed(term.names, 'or')}{' in view' * term.in_view}"
            case terms.Across(how="different"):
                return "the number of different symbols"
            case terms.Across():
                what = {"max": "highest", "min": "lowest"}.get(term.how, term.how)
                return f"the {what} of the {self.reel}s"
            case terms.Own():
                return term.name
            case terms.Repeat():
                return self._repeat(term)
            case terms.Measure():
                return self._measure(term)
            case terms.Operation(sign="negative"):
                return f"minus {self._operand(term.operands[0], term)}"
            case terms.Operation():
                sign = {"^": "to the power"}.get(term.sign, SIGNS.get(term.sign, term.sign))
                left, right = (self._operand(x, term, at > 0) for at, x in enumerate(term.operands))
                return f"{left} {sign} {right}"
        return "the machine"

    def _place(self, term: terms.Place | terms.Shows) -> str:
        return f"{'' if term.row is None else f'row {term.row + 1} of '}{self.reel} {term.reel + 1}"

    def _comparison(self, sign: str, one: Term, other: Term) -> str:
        if isinstance(one, terms.Constant) and not isinstance(other, terms.Constant):
            one, other, sign = other, one, sign.translate(_MIRROR)
        left, right, relation = self.phrase(one), self.phrase(other), _RELATIONS[sign]
        match one, other:
            case terms.Count(), terms.Constant(value=1) if sign == "<":
                return f"{left} is 0"
            case terms.Repeat(how="total", each=each), terms.Constant() if each.kind == "event":
                often = {"=": "exactly", "!=": "other than"}.get(sign, relation.removeprefix("is "))
                happens = "there is a win" if isinstance(each, terms.Payout) else self.clause(each)
                return f"{happens} on {often} {right} of {counted(one.pulls, self.pull)}"
        if sign in ("=", "!=") and not isinstance(other, terms.Constant):
            relation += " the same as"
        return f"{left}{',' * (', given' in left)} {relation} {right}"

    def _within(self, event: Term, sign: str, holds: bool) -> str:
        """A part of an `and` or an `or`, in brackets if it is read as the other of those."""
        while negated := operands(event, "not"):
            event, holds = negated[0], not holds
        mixes = operands(event, _OPPOSITES[sign] if holds else sign)
        return f"({self.clause(event, holds)})" if mixes else self.clause(event, holds)

    def _operand(self, term: Term, of: terms.Operation, is_last: bool = False) -> str:
        if term.kind == "event":
            return f"(1 if {self.clause(term)}, else 0)"
        text = self.phrase(term)
        if isinstance(term, terms.Constant):
            is_loose = of.sign in ("/", "^") and not text.replace(".", "").isdigit()
        elif isinstance(term, terms.Operation):
            is_loose = not binds_first(term, of, is_last)
        else:
            is_loose = isinstance(term, terms.Measure | terms.Repeat)
        return f"({text})" if is_loose else text

    def _repeat(self, term: terms.Repeat) -> str:
        each, pulls = term.each, counted(term.pulls, self.pull)
        payout = each.what if isinstance(each, terms.Payout) else ""
        if term.how == "wait":
            return (
                f"the wait for a win{self._of_which}"
                if payout
                else f"the wait until {self.clause(each)}"
            )
        if each.kind != "event":
            return f"the {term.how} {payout or f'of {self.phrase(each)}'} over {pulls}"
        what = f"wins in {pulls}" if payout else f"times in {pulls} that {self.clause(each)}"
        return f"the {'number' if term.how == 'total' else 'share'} of {what}"

    def _measure(self, term: terms.Measure) -> str:
        if term.name == "P":
            text = f"the chance that {self.clause(term.subjects[0])}"
        else:
            what = "joint " * (not term.name and len(term.subjects) > 1) + _MEASURES[term.name]
            text = f"the {what} of {' and '.join(map(self.phrase, term.subjects))}"
        return f"{text}, given that {self.clause(term.given)}" if term.given else text


def binds_first(part: terms.Operation, whole: terms.Operation, is_last: bool) -> bool:
    """Whether a part of some arithmetic is read rightly with no brackets around it."""
    if whole.sign in ("+", "-"):
        return part.sign in ("*", "/", "^") or (part.sign in ("+", "-") and not is_last)
    return whole.sign == "*" and (part.sign == "^" or (part.sign == "*" and not is_last))


def _among(names: tuple[str, ...], holds: bool) -> str:
    if len(names) == 2 and not holds:
        return f"neither {names[0]} nor {names[1]}"
    return f"{'' if holds else 'not '}{listed(names, 'or')}"
