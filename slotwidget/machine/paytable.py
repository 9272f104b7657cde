"""The pay table language: text to rules, and rules back to text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from slotwidget.common.checks import items, typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import Names
from slotwidget.common.wording import counted, shown, suggestion
from slotwidget.machine import limits

Term: TypeAlias = tuple[str, ...]  # symbols or groups, any of which will do; () for anything
Kind: TypeAlias = Literal["reels", "any", "alike", "run", "scatter"]

_COUNTING: dict[str, Kind] = {"any": "any", "run": "run", "scatter": "scatter"}
_DASHES = ("-", "–", "—", "−")
_RESERVED = {*_COUNTING, *_DASHES, "alike", "pays", "flat"}
_BARE = re.compile(r'[^\s/"“”]+')
_TOKEN = re.compile(rf'"((?:[^"]|"")*+)"|“([^”]*+)”|(/|{_BARE.pattern})|(\S)')
_PRIZE = re.compile(r"[$£€]? ?(.*?)(?:\.00?)? ?(?:[$£€]|chips?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Rule:
    """One row of a pay table. `str(rule)` is the row, and `rule.pattern` its left side."""

    kind: Kind
    terms: tuple[Term, ...]  # one for each reel; or the one thing counted; or none, for "alike"
    count: int  # the least number that wins, in a rule that has_count
    pays: int
    flat: bool = False

    @property
    def pattern(self) -> str:
        """The left side of the row: 'BAR BAR BAR', 'any 2 CHERRY'."""
        terms = " ".join("/".join(map(quoted, term)) or "-" for term in self.terms)
        if self.kind == "alike":
            return f"any {self.count} alike"
        return terms if self.kind == "reels" else f"{self.kind} {self.count} {terms}"

    def __str__(self) -> str:
        row = f"{self.pattern} pays {self.pays}"
        return f"{row} flat" if self.flat else row


def quoted(name: str) -> str:
    """A name as a pay table must spell it."""
    if _BARE.fullmatch(name) and name.casefold() not in _RESERVED:
        return name
    return '"' + name.replace('"', '""') + '"'


def write_paytable(rules: Iterable[Rule]) -> str:
    """Text that reads back as these rules."""
    return "\n".join(map(str, rules))


def parse_paytable(paytable: object, names: Names, reels: int, rows: int) -> tuple[Rule, ...]:
    """The rules in a pay table's text, or in a list of its rows."""
    if not isinstance(paytable, str):
        given = items(paytable, "A pay table that is not text", limits.RULES)
        if not all(isinstance(row, str | Rule) for row in given):
            raise SlotError("Each row of a pay table must be text, such as 'BAR BAR BAR pays 20'.")
        paytable = "\n".join(map(str, given))
    if len(paytable) > limits.PAYTABLE_LENGTH:
        raise SlotError(f"A pay table can have at most {limits.PAYTABLE_LENGTH:,} characters.")
    return _rules_in(paytable, names.all, reels, rows)


@lru_cache(maxsize=16)  # a class's machines differ in their weights, and share one pay table
def _rules_in(paytable: str, known: tuple[str, ...], reels: int, rows: int) -> tuple[Rule, ...]:
    names = Names(known)
    lines = [line.strip() for line in paytable.lstrip("\ufeff").strip().splitlines()]
    if len([line for line in lines if line]) > limits.RULES:
        raise SlotError(f"A pay table can have at most {limits.RULES} rules.")
    rules = []
    for number, line in enumerate(lines, start=1):
        if line:
            with located(f"Pay table row {number}, {shown(line)}"):
                rules.append(_parse_rule(_tokens(line), names, reels, rows))
    if not rules:
        raise SlotError(
            "The pay table is empty. Give a rule such as 'BAR BAR BAR pays 20', "
            "or paytable=None for a machine with no prizes."
        )
    return tuple(rules)


class _Token(NamedTuple):
    text: str
    word: str | None  # in lower case; None if it was quoted, and so cannot be a keyword


def _tokens(line: str) -> list[_Token]:
    tokens = []
    for straight, curly, bare, stray in _TOKEN.findall(line):
        if stray:
            raise SlotError("A quotation mark has no partner.")
        text = bare or curly or straight.replace('""', '"')
        tokens.append(_Token(text, bare.casefold() or None))
    return tokens


def _parse_rule(tokens: list[_Token], names: Names, reels: int, rows: int) -> Rule:
    words = [token.word for token in tokens]
    if "pays" not in words:
        raise SlotError("A rule ends with the word 'pays' and a prize, as in 'pays 20'.")
    split = max(at for at, word in enumerate(words) if word == "pays")
    flat = words[-1] == "flat"
    prize_tokens = tokens[split + 1 : -1] if flat else tokens[split + 1 :]
    pays = _parse_prize(" ".join(token.text for token in prize_tokens))
    terms = _split_terms(tokens[:split])

    keyword = words[0] or ""
    is_pair = reels == 2 and "all" in names  # then "all" is the symbol on the first reel
    if keyword == "all" and len(terms) == 2 and len(terms[0]) == 1 and not is_pair:
        return Rule("reels", (_parse_term(terms[1], names),) * reels, 0, pays, flat)

    has_count = (
        len(terms) > 1 and len(terms[0]) == len(terms[1]) == 1 and (words[1] or "").isdecimal()
    )
    if has_count and keyword in _COUNTING:
        kind = _COUNTING[keyword]
        most = reels * rows if kind == "scatter" else reels
        count = whole(typed_whole(words[1]), f"The number after {keyword!r}", 1, most)
        if len(terms) != 3:
            raise SlotError(f"'{keyword} {count}' is followed by one symbol, then 'pays'.")
        if kind == "any" and [token.word for token in terms[2]] == ["alike"]:
            return Rule("alike", (), count, pays, flat)
        return Rule(kind, (tuple(names.find(name.text) for name in terms[2]),), count, pays, flat)

    if has_count and keyword and keyword not in _DASHES and keyword not in names:
        hint = suggestion(keyword, [*_COUNTING, *names.all])
        raise SlotError(f"{shown(tokens[0].text)} is neither a keyword nor a symbol. {hint}")
    if len(terms) != reels:
        raise SlotError(
            f"It has {counted(len(terms), 'term')} for {counted(reels, 'reel')}. "
            "Write - for anything, and put a name with spaces in double quotes."
        )
    return Rule("reels", tuple(_parse_term(term, names) for term in terms), 0, pays, flat)


def _split_terms(tokens: list[_Token]) -> list[list[_Token]]:
    """The tokens of each term, where a / joins symbols into one term."""
    terms: list[list[_Token]] = []
    joining = False
    for token in tokens:
        if token.word != "/":
            if not joining:
                terms.append([])
            terms[-1].append(token)
        elif joining or not terms or token is tokens[-1]:
            raise SlotError("A / needs a symbol on each side.")
        joining = token.word == "/"
    return terms


def _parse_term(tokens: list[_Token], names: Names) -> Term:
    if len(tokens) == 1 and tokens[0].word in _DASHES:
        return ()
    if tokens[0].word == "any" and "any" not in names:
        raise SlotError("Write - for any symbol, or count as in 'any 2 CHERRY pays 5'.")
    return tuple(names.find(token.text) for token in tokens)


def _parse_prize(text: str) -> int:
    if not text:
        raise SlotError("The prize is missing after 'pays'.")
    match = _PRIZE.fullmatch(text)
    return whole(typed_whole(match[1] if match else text), "The prize", most=limits.PRIZE)
