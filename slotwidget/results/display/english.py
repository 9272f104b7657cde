"""A question read back in plain English."""

from slotwidget.common.wording import counted, listed
from slotwidget.questions import terms
from slotwidget.questions.sources import Source, is_an_urn
from slotwidget.questions.terms import Term, operands
from slotwidget.results.display.numbers import written

SIGNS = {"*": "×", "-": "−", "/": "÷", "!=": "≠", "<=": "≤", ">=": "≥"}

_RELATIONS = {
    **{"=": "is", "!=": "is not", "<": "is less than", "<=": "is at most"},
    **{">": "is more than", ">=": "is at least"},
}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRROR = str.maketrans("<>", "><")
_MEASURES = {
    **{"E": "expected value", "Var": "variance", "SD": "standard deviation"},
    **{"Cov": "covariance", "Corr": "correlation", "": "distribution"},
}


class English:
    def __init__(self, source: Source) -> None:
        self.reel, self.pull = ("draw", "try") if is_an_urn(source) else ("reel", "pull")

    def question(self, term: Term) -> str:
        if term.kind == "event":
            return f"Is it true that {self.clause(term)}?"
        return f"What is {self.phrase(term)}?"

    def clause(self, event: Term, holds: bool = True) -> str:
        """'reel 1 is Bell', or its opposite."""
        match event:
            case terms.Shows() | terms.OneOf():
                subject = (
                    self._place(event)
                    if isinstance(event, terms.Shows)
                    else self.phrase(event.subject)
                )
                return f"{subject} is {'' if holds else 'not '}{listed(event.names, 'or')}"
            case terms.Payout():
                return "the pull wins" if holds else "the pull does not win"
            case terms.Own():
                return f"{event.name} {'holds' if holds else 'does not hold'}"
            case terms.Operation(sign="not"):
                return self.clause(event.operands[0], not holds)
            case terms.Operation(sign="and" | "or"):
                both = f" {event.sign} ".join(
                    self._within(each, event.sign) for each in event.operands
                )
                return both if holds else f"it is not so that ({both})"
        assert isinstance(event, terms.Operation)
        (one, other), sign = event.operands, event.sign if holds else _OPPOSITES[event.sign]
        if isinstance(one, terms.Constant):
            one, other, sign = other, one, sign.translate(_MIRROR)
        left, right, relation = self.phrase(one), self.phrase(other), _RELATIONS[sign]
        counts = isinstance(one, terms.Repeat) and one.how == "total" and one.each.kind == "event"
        if isinstance(one, terms.Repeat) and counts and isinstance(other, terms.Constant):
            often = {"=": "exactly", "!=": "other than"}.get(sign, relation.removeprefix("is "))
            return f"{self.clause(one.each)} on {often} {right} of {counted(one.pulls, self.pull)}"
        if not any(isinstance(each, terms.Constant) for each in event.operands):
            relation += " the same as" * (event.sign in ("=", "!="))
        return f"{left}{',' * (', given' in left)} {relation} {right}"

    def phrase(self, term: Term) -> str:
        """'the prize', 'the chance that the pull wins'."""
        if term.kind == "event":
            return f"whether {self.clause(term)}"
        match term:
            case terms.Constant():
                return (
                    str(term.span).replace("-", "−")
                    if "." in str(term.span)
                    else written(term.value)
                )
            case terms.Place():
                return self._place(term)
            case terms.Payout():
                return f"the {term.what}"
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
                left, right = term.operands
                return (
                    f"{self._operand(left, term)} {sign} {self._operand(right, term, is_last=True)}"
                )
        return "the machine"

    def _place(self, term: terms.Place | terms.Shows) -> str:
        return f"{'' if term.row is None else f'row {term.row + 1} of '}{self.reel} {term.reel + 1}"

    def _within(self, event: Term, sign: str) -> str:
        mixes = operands(event, "and", "or") and not operands(event, sign)
        return f"({self.clause(event)})" if mixes else self.clause(event)

    def _operand(self, term: Term, of: terms.Operation, is_last: bool = False) -> str:
        if term.kind == "event":
            return f"(1 if {self.clause(term)}, else 0)"
        in_order = of.sign in "+-" and (
            operands(term, "*", "/", "^") or (operands(term, "+", "-") and not is_last)
        )
        is_loose = (isinstance(term, terms.Operation) and not in_order) or isinstance(
            term, terms.Measure | terms.Repeat
        )
        return f"({self.phrase(term)})" if is_loose else self.phrase(term)

    def _repeat(self, term: terms.Repeat) -> str:
        each, pulls, is_win = (
            term.each,
            counted(term.pulls, self.pull),
            isinstance(term.each, terms.Payout),
        )
        if term.how == "wait":
            return f"the wait {'for a win' if is_win else f'until {self.clause(each)}'}"
        if each.kind == "event":
            what = "number" if term.how == "total" else "share"
            return f"the {what} of " + (
                f"wins in {pulls}" if is_win else f"times in {pulls} that {self.clause(each)}"
            )
        return (
            f"the {term.how} "
            f"{each.what if isinstance(each, terms.Payout) else f'of {self.phrase(each)}'} over "
            f"{pulls}"
        )

    def _measure(self, term: terms.Measure) -> str:
        if term.name == "P":
            text = f"the chance that {self.clause(term.subjects[0])}"
        else:
            what = "joint " * (not term.name and len(term.subjects) > 1) + _MEASURES[term.name]
            text = f"the {what} of {' and '.join(map(self.phrase, term.subjects))}"
        return f"{text}, given that {self.clause(term.given)}" if term.given else text
