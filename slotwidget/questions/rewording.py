"""Tables that put a student's notation and phrases into the language's words.

Notation has one meaning, so it is just read. The rewrite of a phrase is only suggested: the
student sees it, and chooses to type it.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeAlias

from slotwidget.questions.phrasing import AMOUNT, NUMBER_WORDS, THINGS, in_figures
from slotwidget.questions.vocabulary import Vocabulary
from slotwidget.questions.words import DrawWords, number_of

_Replacement: TypeAlias = str | Callable[[re.Match[str]], str]
_IsOwn: TypeAlias = Callable[[str], bool]


class _Rule(NamedTuple):
    pattern: str
    replacement: _Replacement
    other_reading: _Replacement | None = None  # for a phrase that can be meant in two ways


_WORD = re.compile(r"(?<!\^)\b[^\W\d]\w*")
_RUN_TOGETHER = re.compile(r"\b[A-Z]'?(?:[nuU]?[A-Z]'?){1,2}(?!\w)")
_NUMBER = r"[-−]?[\d.]+"
_ITEMS = rf"dice|die|rolls?|throws?|coins?|toss(?:es)?|flips?|draws?|reels?|{'|'.join(THINGS)}"
_NOUN = rf"(?: (?:of )?(?:the )?(?:{_ITEMS}|numbers?(?! of))\b)"
_VERB = r"(?: (?:is|are|was|were|shows?|lands?(?: on)?|comes? up)\b)"
_AFTER_ALL_THREE = rf"(?:{_ITEMS}|are|match|the same|same|different)\b"
_STARTS = r"(?:(?<=[(|,])|(?<=[|,] )|(?<=\band )|(?<=\bor )|(?<=\bgiven )|(?<=\bnot ))"  # an event
_ENDS = r"(?= *(?:[)|,]|and\b|or\b|given\b|$))"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_HIGHER = "(?:(?:higher|bigger|larger) than|above|over|exceeds)"
_LOWER = "(?:(?:lower|smaller) than|below|under)"
_MEASURES = "mean|average|expectation|expected value|variance|standard deviation|sd"
_ASKING = r"^(?:what(?: is| are|['’]?s) |find |calculate )?(?:the )?"

_NOTATION = [
    _Rule(r"\b(P|Pr|E|Var|SD) ?\[([^][]*)\]", r"\1(\2)"),
    _Rule(r"\b(?:pr|prob|probability) ?\(", "P("),
    _Rule(r"\b(?:v|variance)\(", "Var("),
    _Rule(r"\b(?:std|stdev)\(", "SD("),
    _Rule(r"(?<![\w)])[~!](\w+|\()", r"not \1"),
    _Rule(r"(?<=\()\|([^|]+)\|", r"abs(\1)"),
    _Rule(r"(?<=[\w)])²", "^2"),
    _Rule(rf"\be ?\^ ?(?:\(([^()]*)\)|({_NUMBER}))(?! ?\^)", r"exp(\1\2)"),
    _Rule(r"\^c\b|ᶜ", "'"),
    _Rule(r"(?<=[\w)']) u (?=[\w(])", " or "),
    _Rule(r"(?<=[\w)']) n (?=[\w(])", " and "),
    _Rule(r"([(|] ?)\+(?= ?[|)])", r"\1positive"),
    _Rule(r"([(|] ?)[-−](?= ?[|)])", r"\1not positive"),
    _Rule(r"(\bP\(|\| ?|\band )([^\W\d]\w*)\+(?= ?[|)]| and )", r"\1\2"),  # a test, T+
    _Rule(r"(\bP\(|\| ?|\band )([^\W\d]\w*)[-−](?= ?[|)]| and )", r"\1not \2"),
]
_OPENINGS = [
    _Rule(rf"{_ASKING}(?:probability|prob|chances?) (?:of |that |to )?(.+)", r"P(\1)"),
    _Rule(rf"{_ASKING}(?:expected value|expectation|expected|mean|average) (?:of )?(.+)", r"E(\1)"),
    _Rule(rf"{_ASKING}variance of (.+)", r"Var(\1)"),
    _Rule(rf"{_ASKING}(?:standard deviation|sd) of (.+)", r"SD(\1)"),
    _Rule(rf"{_ASKING}(\d+)(?:st|nd|rd|th) percentile of (.+)", r"quantile(\2, \1%)"),
    _Rule(r"\bpercentile\((.+), ?([1-9][\d.]*)%?\)$", r"quantile(\1, \2%)"),
    _Rule(r"\bP\((\d+), ?(\d+)\)", r"nPr(\1, \2)"),
    _Rule(r"^mean(?=\([^,]*$)", "E"),
    _Rule(rf"{_STARTS}(?:(?:I|you|we) )?(?:get|getting|rolling|drawing|throwing|picking) ", ""),
    _Rule(rf"{_STARTS}(?:(?:I|you|we) )?(?:roll|draw|throw|pick) (?=an? |at |exactly |no )", ""),
]
_COMPARISONS = [
    _Rule(r"(?: is)? (?:greater|more) than or equal to ", " >= "),
    _Rule(r"(?: is)? less than or equal to ", " <= "),
    _Rule(r"\bno more than\b", "at most"),
    _Rule(r"\bno (?:less|fewer) than\b", "at least"),
    _Rule(rf"{_STARTS}{_HIGHER} ", "more than "),
    _Rule(rf"{_STARTS}{_LOWER} ", "less than "),
    _Rule(rf"(?: is)? {_HIGHER} ", " > "),
    _Rule(rf"(?: is)? {_LOWER} ", " < "),
    _Rule(r"(?: is)? (?:equals?(?: to)?|the same as) ", " = "),
    _Rule(r" is (?=[<>=≤≥])", " "),
    _Rule(rf"\b(?:only|just) (?={AMOUNT} (?!and |or )\w)", "exactly "),
    _Rule(r"\bat least an? ", "at least one "),
    _Rule(rf"(?<![\w.])({_NUMBER}|{AMOUNT}) or (?:more|higher|greater)\b(?! than)", r"at least \1"),
    _Rule(rf"(?<![\w.])({_NUMBER}|{AMOUNT}) or (?:fewer|less|lower)\b(?! than)", r"at most \1"),
    _Rule(r" ?(?<![<>!=])= ?(?=at (?:least|most) )", " is "),
]
# These come last, when the terms that they join have been reworded.
_JOINS = [
    _Rule(r" if (?!.*\belse\b)", " | "),
    _Rule(r"\b(\d+) choose (\d+)\b", r"C(\1, \2)"),
    _Rule(r"\bneither (\w+) nor (\w+)", r"not (\1 or \2)"),
    _Rule(r"\b(?:both (?=\w+ and )|either (?=\w+ or ))", ""),
    _Rule(
        r"\bexactly one of (\w+)(?: and| or|,) (\w+)(?=\))", r"(\1 and not \2) or (\2 and not \1)"
    ),
    _Rule(r"\bat least one of (\w+)(?: and| or|,) (\w+)(?=\))", r"\1 or \2"),
    _Rule(r"\bbut\b", "and"),
    _Rule(r"(?<=\bP\()(\w+) ?[-−\\] ?(\w+)(?=\))", r"\1 and not \2"),
    _Rule(r"\b(?:winning|wins?)(?: anything| something| a prize)?\b", "win"),
    _Rule(r"\b(?:payout|payoff)\b", "prize"),
    _Rule(r"\b(?:profit|net gain|net winnings)\b", "gain"),
    _Rule(r"\bwinnings\b", "prize", other_reading="gain"),
    _Rule(r"\b(prize|gain)\b([\w <>=]+\d) chips?\b", r"\1\2"),
    _Rule(r"\b(?:losing|lose|loses|loss|no win)\b", "not win"),
    _Rule(rf" *(?:(?<![<>!=])=|\bis) *(\d+(?: or \d+)+){_ENDS}", r" is (\1)"),
    _Rule(r"(?: is)? (?:an? )?(?:multiple of|divisible by) (\d+)", r" mod \1 = 0"),
    _Rule(
        rf"{_STARTS}(\w+(?:\(\w+\)| \d+)?)(?: is)? between ({_NUMBER}) and ({_NUMBER})",
        r"\2 <= \1 <= \3",
        other_reading=r"\2 < \1 < \3",
    ),
    _Rule(r"\(\(([^()]*)\)\)", r"(\1)"),
]


def in_plain_notation(text: str, vocabulary: Vocabulary, is_own: _IsOwn) -> str:
    """Some text with Pr(A n B^c), P(AB), E[X²] and the like in the language's own signs."""
    if '"' in text:  # a quoted label must stay as it is
        return text
    text = _RUN_TOGETHER.sub(lambda word: _as_events(word[0], vocabulary), text)
    return _applied(_NOTATION, text, is_own)


def rewordings(text: str, vocabulary: Vocabulary, is_own: _IsOwn) -> list[str]:
    """A question in the language's words: once, or twice if a phrase can be meant in two ways."""
    if '"' in text:
        return []
    text = in_plain_notation(text, vocabulary, is_own)
    rules = [*_OPENINGS, *_COMPARISONS]
    draws = vocabulary.words.draws
    if len(draws) == 1 and "\\" not in draws[0].name:  # a replacement cannot hold a backslash
        rules += _DrawPhrases(vocabulary, text).rules()
    rules += _JOINS
    if len(vocabulary.words.variables) == 1 and not draws:
        (only,) = vocabulary.words.variables.values()
        rules.insert(
            0, _Rule(rf"{_ASKING}({_MEASURES})$", lambda match: f"{match[1]} of {only.name}")
        )
    others = [_Rule(each.pattern, each.other_reading or each.replacement) for each in rules]
    return list(dict.fromkeys(_applied(table, text, is_own) for table in (rules, others)))


def _applied(rules: Iterable[_Rule], text: str, is_own: _IsOwn) -> str:
    for rule in rules:
        text = re.sub(rule.pattern, partial(_replaced, rule, is_own), text, flags=re.IGNORECASE)
    return text


def _replaced(rule: _Rule, is_own: _IsOwn, match: re.Match[str]) -> str:
    """A phrase's replacement, unless that would lose a name or a label of the experiment."""
    replacement = rule.replacement
    new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
    lost = set(_WORD.findall(match[0].casefold())) - set(_WORD.findall(new.casefold()))
    return match[0] if any(map(is_own, lost)) else new


def _as_events(word: str, vocabulary: Vocabulary) -> str:
    """AB or AnB as (A and B), and AuB as (A or B), if each letter is an event."""
    if vocabulary.is_own(word):
        return word
    parts = re.findall("([nuU]?)([A-Z])('?)", word)
    meanings = [vocabulary.words.variables.get(letter.casefold()) for _, letter, _ in parts]
    if not all(meaning and meaning.kind == "event" for meaning in meanings) or word[0] == word[1]:
        return word
    text = ""
    for sign, letter, prime in parts:
        if text:
            text += " or " if sign in ("u", "U") else " and "
        text += letter + prime
    return f"({text})"


class _DrawPhrases:
    """The rules for an experiment that has just one draw."""

    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.kinds, self.words = vocabulary.kinds, vocabulary.words
        self.draw: DrawWords = self.words.draws[0]
        self.whole, self.one = vocabulary.name_of(self.draw), self.draw.name or self.draw.item
        self.size = self.draw.most if self.draw.fewest == self.draw.most else None
        # Patterns for the words of this text that name a kind, and for those that are no numbers.
        typed = [word for word in sorted(set(re.findall(r"\w+", text))) if self.kinds.find(word)]
        labels = [x for x in typed if number_of(x) is None and x.casefold() not in NUMBER_WORDS]
        self.label = _any_of(labels)
        self.kind = rf"(?:{_any_of(typed)}(?:/\w+)*|\({self.label} and \w+\))"

    def rules(self) -> list[_Rule]:
        rules = [*self._kinds(), *self._patterns(), *self._totals(), *self._places()]
        return rules + (self._of_one_item() if self.draw.most == 1 else self._counts())

    def _kinds(self) -> list[_Rule]:
        """The two dice; a red king; a king or a queen."""
        kind, label = self.kind, self.label
        return [
            _Rule(rf"\b(the|all|of) {_spellings_of(self.size)} (?={_AFTER_ALL_THREE})", r"\1 "),
            _Rule(rf"({self.label}) numbers?\b(?! of)", r"\1"),
            _Rule(rf"{_STARTS}({kind}) (?:every|each) time{_ENDS}", r"all \1"),
            _Rule(rf"({kind}) of ({label})|({label}) ({kind})", self._both_kinds),
            _Rule(rf"\b(is|one|no) (?:an? )?({kind}) or (?:an? )?({label}){_ENDS}", r"\1 \2/\3"),
            _Rule(rf"\b(one|no) ({kind}) or ({kind}){_ENDS}", r"\1 \2/\3"),
        ]

    def _patterns(self) -> list[_Rule]:
        """Doubles; all different; a full house."""
        whole, size = self.whole, self.size
        these = rf"{_STARTS}(?:(?:all|both|they|the (?:{_ITEMS})){_NOUN}?{_VERB}? )?(?:all )?"
        rules = []
        for family in self.words.families:
            rules += [
                _Rule(rf"{these}(?:the )?same ({family}){_ENDS}", r"different(\1) = 1"),
                _Rule(rf"{these}different ({family})s?{_ENDS}", r"most(\1) = 1"),
            ]
        alike = "rank" if "rank" in self.words.families else whole
        if alike == whole:  # of cards, these could mean their ranks or their suits
            aspect = r"(?: (?:colou?r|number|symbol)s?)?"
            if any(" " in label for label in self.draw.labels):  # and so could a colour here
                aspect = ""
            rules += [
                _Rule(
                    rf"{these}(?:(?:the )?same{aspect}|match|alike|equal){_ENDS}",
                    f"different({whole}) = 1",
                ),
                _Rule(rf"{these}different{aspect}{_ENDS}", f"most({whole}) = 1"),
            ]
            if size == len(self.draw.labels):
                rules.append(_Rule(rf"\bone of each{aspect}", f"different({whole}) = {size}"))
        hands = {
            "(?:two|2) of a kind": f"most({alike}) = 2",
            "(?:three|3) of a kind": f"most({alike}) = 3",
            "(?:four|4) of a kind": f"most({alike}) = 4",
        }
        if size == 2:
            hands["pair"] = f"most({alike}) = 2"
            hands["doubles?"] = f"{self.one} 1 = {self.one} 2" if alike == whole else hands["pair"]
        if size == 3:
            hands["triples?"] = f"most({alike}) = 3"
        if size == 5:
            hands["(?:one )?pair"] = f"different({alike}) = 4"
            hands["(?:two|2) pairs?"] = f"different({alike}) = 3 and most({alike}) = 2"
            hands["(?:three|3) of a kind"] = f"different({alike}) = 3 and most({alike}) = 3"
            hands["full house"] = f"different({alike}) = 2 and most({alike}) = 3"
        if "suit" in self.words.families:
            hands["flush"] = "different(suit) = 1"
        for hand, meaning in hands.items():
            # The brackets keep `not full house` whole.
            event = f"({meaning})" if " and " in meaning else meaning
            rules.append(_Rule(rf"(?<=\()(?:an? )?{hand}(?=\))", meaning))
            rules.append(_Rule(rf"{_STARTS}(?:an? )?{hand}{_ENDS}", event))
        return rules

    def _totals(self) -> list[_Rule]:
        """A total of 8; the highest; the number of heads."""
        whole, kind = self.whole, self.kind
        return [
            _Rule(rf"(?:the )?(?:{_ITEMS}|they) (?:adds? up|adds?|sums?) to\b", "sum is"),
            _Rule(
                r"\b(?:an? )?(sum|total|product) of (?=\d+\b(?! dice)|at |more |less )", r"\1 is "
            ),
            _Rule(rf"\b(?:the )?(?:sum|total)\b{_NOUN}?(?! *\()", f"sum({whole})"),
            _Rule(rf"\b(?:the )?(product|max|min)\b{_NOUN}?(?! *\()", rf"\1({whole})"),
            _Rule(rf"\b(?:the )?(?:highest|largest|maximum)\b{_NOUN}?", f"max({whole})"),
            _Rule(rf"\b(?:the )?(?:lowest|smallest|minimum)\b{_NOUN}?", f"min({whole})"),
            _Rule(rf"(?<=\w\)) ((?:not )?(?:even|odd|prime|\d+)){_ENDS}", r" is \1"),
            _Rule(rf"\b(?:the )?number of ({kind}){_NOUN}?", r"count(\1)"),
            _Rule(rf"\bmore ({kind}) than ({kind})", r"count(\1) > count(\2)"),
        ]

    def _places(self) -> list[_Rule]:
        """The first die; red then blue; HHT."""
        one, kind = self.one, self.kind
        place = rf"(?:{re.escape(one)}|{_ITEMS}) \d+"
        ordinal = rf"{'|'.join(_ORDINALS)}|\d+(?:st|nd|rd|th)"
        item = rf"(?:an? )?{kind}"
        rules = [
            _Rule(rf"\b(?:the )?({ordinal})\b{_NOUN}?", self._numbered),
            _Rule(r"\b(die|coin|toss|roll|card|ball)(\d+)\b", r"\1 \2"),
            _Rule(rf"{_STARTS}(?:an? )?({kind}) (?:on )?({place}){_ENDS}", r"\2 is \1"),
            _Rule(rf"{_STARTS}({place}){_VERB}? (?:an? )?({kind}){_ENDS}", r"\1 is \2"),
            _Rule(rf"(?<=\bP\(){item}(?:(?:,? (?:and )?then |, ?){item})+(?=\))", self._in_order),
            _Rule(rf"(?<=\bP\(){self.label}(?: {self.label})+(?=\))", self._in_order),
            _Rule(r"(?<=\bP\()[A-Z]{2,}(?=\))", self._by_initials),
        ]
        if self.size:
            rules.insert(0, _Rule(rf"\b(?:the )?last\b{_NOUN}?", f"{one} {self.size}"))
        first_two = rf"\b(?:the )?first (?:two|2){_NOUN}?{_VERB}(?: both)? ({kind})"
        rules.insert(0, _Rule(first_two, rf"({one} 1 is \1 and {one} 2 is \1)"))
        return rules

    def _of_one_item(self) -> list[_Rule]:
        """More than 4; a 5 or a 6."""
        item = self.whole if self.draw.key else f"{self.one} 1"
        comparison = r"[<>≤≥]|(?:greater|more|less) than|at (?:least|most)|between|multiple of"
        kind = rf"(?:not )?(?:an? )?{self.kind}"
        kinds = rf"{kind}(?: (?:and|or) {kind})*"
        return [
            _Rule(rf"{_STARTS}(?:an? |the )?(?:number|score|result)(?! of)\b", item),
            _Rule(rf"{_STARTS}(?:an? )?(?={comparison})", f"{item} is "),
            _Rule(r" is (?=[<>≤≥])", " "),
            _Rule(rf"(^P\(|\| ?)(?=[^|]*\d)({kinds})(?= ?\||\)$)", rf"\1{item} is (\2)"),
            _Rule(r"(?<= is )\((\w+)\)", r"\1"),
            _Rule(rf"{_STARTS}an? (?={self.label})", ""),
        ]

    def _counts(self) -> list[_Rule]:
        """Both are red; 2 heads; Ann is chosen."""
        kind = self.kind
        is_drawn = rf"(?:( in (?:the )?{re.escape(self.whole)})| (?:chosen|picked|drawn|selected))"
        so_many = rf"(?:{AMOUNT}|an?) {kind}{_NOUN}?"
        rules = [
            _Rule(rf"\b(?:none|neither){_NOUN}?{_VERB}? (?:an? )?(?={kind}(?! nor))", "no "),
            _Rule(rf"{_STARTS}({kind})(?: is)? not{is_drawn}{_ENDS}", r"no \1\2"),
            _Rule(rf"{_STARTS}({kind})(?: is)?{is_drawn}{_ENDS}", r"at least one \1\2"),
            _Rule(rf"\ball{_NOUN}?{_VERB}? ", "all "),
            _Rule(rf"\ball ({AMOUNT} {self.label})", r"exactly \1"),
            _Rule(rf"\b((?:least|most|exactly|than) {AMOUNT}){_NOUN}?{_VERB} (?:an? )?", r"\1 "),
            _Rule(rf"{_STARTS}({self.label})(?= *[<>=≤≥] *=? *\d)", r"count(\1)"),
            _Rule(rf"^(E|Var|SD)\(({self.label})\)", r"\1(count(\2))"),
            _Rule(
                rf"{_STARTS}{so_many}(?:(?: and |, ?| ){so_many})*{_ENDS}",
                lambda match: self._amounts("exactly", match[0]),
                other_reading=lambda match: self._amounts("at least", match[0]),
            ),
        ]
        if self.size == 2:
            difference = f"abs({self.one} 1 - {self.one} 2)"
            rules.append(_Rule(rf"\b(?:the )?difference\b{_NOUN}?", difference))
            both = "(?:both|(?:an? )?(?:double|pair of))"
            rules.insert(0, _Rule(rf"\b{both}{_NOUN}?{_VERB}? (?={kind}(?! and {kind}))", "all "))
            rules.append(
                _Rule(
                    rf"(?<=^P\()({kind}) and ({kind})(?=\))",
                    lambda match: self._amounts("exactly", f"1 {match[1]}, 1 {match[2]}"),
                    other_reading=lambda match: self._sequence([match[1], match[2]]),
                )
            )
        return rules

    def _both_kinds(self, match: re.Match[str]) -> str:
        """Two labels that one item can have at once."""
        words = [word for word in match.groups() if word]
        first, second = (self.kinds.find(word) for word in words)
        if not first or not second or first == second or first.labels.isdisjoint(second.labels):
            return match[0]
        return f"({words[0]} and {words[1]})"

    def _numbered(self, match: re.Match[str]) -> str:
        word = match[1].casefold()
        return f"{self.one} {_ORDINALS.index(word) + 1 if word in _ORDINALS else word[:-2]}"

    def _in_order(self, match: re.Match[str]) -> str:
        return self._sequence(re.findall(self.kind, match[0], re.IGNORECASE)) or match[0]

    def _by_initials(self, match: re.Match[str]) -> str:
        by_initial = {label[0].upper(): label for label in self.draw.labels}
        if len(by_initial) < len(self.draw.labels) or not set(match[0]) <= by_initial.keys():
            return match[0]
        return self._sequence([by_initial[letter] for letter in match[0]]) or match[0]

    def _sequence(self, kinds: list[str]) -> str:
        """The event that the items are of these kinds, in order, if there is a kind for each."""
        if len(kinds) != self.size:
            return ""
        return " and ".join(f"{self.one} {at} is {x}" for at, x in enumerate(kinds, start=1))

    def _amounts(self, quantifier: str, phrase: str) -> str:
        """'2 heads' may mean exactly or at least, unless the amounts fill the draw."""
        pairs = re.findall(rf"\b({AMOUNT}|an?) ({self.kind})", phrase, re.IGNORECASE)
        amounts = [
            1 if word.casefold() in ("a", "an") else int(in_figures(word)) for word, _ in pairs
        ]
        kinds = [self.kinds.find(kind) for _, kind in pairs]
        labels = [label for kind in kinds if kind for label in kind.labels]
        if len(set(labels)) < len(labels) or (len(kinds) > 1 and not all(kinds)):
            return phrase  # one item might be counted twice, as in 1 red and 1 king
        if sum(amounts) == self.size:
            quantifier = "exactly"
        counts = [f"{quantifier} {n} {kind}" for n, (_, kind) in zip(amounts, pairs, strict=True)]
        return " and ".join(counts)


def _any_of(words: list[str]) -> str:
    """A pattern for any one of some words. With no words, nothing matches it."""
    return rf"\b(?:{'|'.join(words)})\b" if words else "(?!)"


def _spellings_of(number: int | None) -> str:
    """A pattern for a number, in figures or as a word."""
    if number is None:
        return _any_of([])
    return _any_of([str(number), *NUMBER_WORDS[number : number + 1]])
