"""The meanings of the words in a table's headings."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

from slotwidget.catalog.fruit import FRUITS
from slotwidget.files.spreadsheets.cells import Cell

Role: TypeAlias = Literal["reel", "symbol", "stop", "weight", "prize", "pattern", "total", "note"]

_LONGEST = 40
_ORDINALS = "first|second|third|fourth|fifth|sixth"
_CARDINALS = "one|two|three|four|five|six"
_REEL = r"(?:reel|wheel|drum|slot|column|col|walze|rolle|rouleau|rodillo|rullo|r)"
_HEADINGS: dict[Role, str] = {
    "total": r"(?:\w+ )*(?:(?:sub)?total[es]?|totaal|sum|summe|somme|gesamt)(?: \w+)*",
    "reel": rf"(?:\w+ )*?{_REEL} ?(?:no )?(?:\d|[a-f]|{_CARDINALS})(?: .*)?"
    rf"|(?:{_ORDINALS}|\d(?:st|nd|rd|th)|left|middle|centre|center|right)(?: {_REEL}| symbol)?"
    r"|reel|strip|(?:symbol|position) ?\d",
    "symbol": r"(?:symbol|symbole|simbolo|fruit|icon|picture|face|item|outcome)s?"
    r"(?: name| reels?)?|name",
    "stop": r"(?:stop|position|pos|index|idx|row|rule)s?(?: no| number)?|no|nr|number|#",
    "weight": r"(?:weight|count|frequency|probability|chance|odds|ways|virtual stops)s?(?: \w+)?",
    "prize": r"(?:pay|payout|pay out|payoff|payment|prize|win|winning|award|reward|amount|credit"
    r"|coin|chip|point|gewinn|gain|premio)s?(?: \w+)?",
    "pattern": r"(?:combination|combo|pattern|line|result|match|winning \w+)s?",
    "note": r"(?:note|comment|remark|description|return|contribution)s?",
}
_BY_CARDINAL = {word: number for number, word in enumerate(_CARDINALS.split("|"), start=1)}
_BY_ORDINAL = {word: number for number, word in enumerate(_ORDINALS.split("|"), start=1)}
_BY_DIGIT = {str(number): number for number in range(1, 10)}
_COUNT_WORDS = _BY_CARDINAL | _BY_DIGIT | {"pair": 2, "triple": 3}
_REEL_WORDS = _BY_CARDINAL | _BY_ORDINAL | {"left": 1, "middle": 2, "centre": 2, "center": 2}
# What may stand beside the number, as in "x3" or "3 of a kind", but not "Reel 3" or "3 coins".
_BESIDE_A_COUNT = re.compile(
    r"x|of|a|an|in|on|for|or|more|the|any|kind|k|oak|ofakind|row|run|line|payline|alike|same|reels"
    r"|times|consecutive|adjacent|match(?:es|ing|ed)?|(?:symbol|scatter|pay|payout|prize|win|award)s?"
    r"|count|length|quantity|qty|er|mal|fach|gleiche|anzahl"
)
_COUNTS = re.compile(
    r"(?:(?:number|no|num) (?:of )?)?(?:(?:symbol|match|run|line) ?)?"
    r"(?:count|length|match(?:es|ing|ed)?(?: symbols)?|(?:n )?(?:of a kind|in a row)|on (?:a )?line"
    r"|occurrences|times|quantity|qty|how many|n|oak|run|anzahl)|(?:number|no|num)(?: of symbols)?"
)
_EXTRA = re.compile(
    r"(?:\w+ )*(?:code|id|abbreviation|abbr|hit|probability|probabilitie|prob|chance|odd|frequency"
    r"|rtp|return|contribution|note|type|tier|category|class|rank|rarity|colou?r|image|emoji)s?"
    r"(?: \w+)*|kind|group|role|special|feature|scatter|is scatter|wild|is wild|p"
)
_SUMS = re.compile(r"(?i)[σ∑]|all|(?:number of )?stops|(?:reel )?length")
_STATISTICS = re.compile(r"(?i)average|mean|median|count|max(?:imum)?|min(?:imum)?")
_USUAL_SYMBOLS = {
    *map(str.casefold, FRUITS),
    "bar",
    "bell",
    "plum",
    "seven",
    "star",
    "wild",
    "blank",
}


def role(cell: Cell) -> Role | None:
    """The kind of column that a heading names, if it is a known one."""
    return _role_of(cell.text) if len(cell.text) <= _LONGEST else None


@lru_cache(maxsize=1024)  # a slider has the same table read many times a second
def _role_of(text: str) -> Role | None:
    words = _words(re.sub(r"\(.*\)", "", text))
    return next((name for name, each in _HEADINGS.items() if re.fullmatch(each, words)), None)


def count_named(cell: Cell) -> int | None:
    """How many of a symbol a cell speaks of, as in 3, x3, Three or 3 of a kind."""
    text = re.sub(r"(?<=\d)[.,]0{1,2}\b", "", cell.text)
    if len(text) > _LONGEST or re.search(r"[$£€%]|^[-−]|[.,]\d", text):
        return None
    words = re.findall(r"\d+|[a-z]+", _words(text))
    rest = [word for word in words if not _BESIDE_A_COUNT.fullmatch(word)]
    return _COUNT_WORDS.get(rest[0]) if len(rest) == 1 else None


def heads_counts(cell: Cell) -> bool:
    """Whether a heading can mean how many of a symbol it takes to win."""
    return len(cell.text) <= _LONGEST and bool(_COUNTS.fullmatch(_words(cell.text)))


def is_extra(cell: Cell) -> bool:
    """Whether a heading is of a column that is not needed, such as a code or the hits."""
    return len(cell.text) <= _LONGEST and bool(_EXTRA.fullmatch(_words(cell.text)))


def reel_number(heading: Cell, reels: int) -> int | None:
    """Which of so many reels a heading names, if it names one."""
    if role(heading) != "reel":
        return None
    if digit := re.search(r"\d", heading.text):
        return int(digit[0])
    for word in heading.text.casefold().split():
        if word == "right":
            return reels
        if word in _REEL_WORDS:
            return _REEL_WORDS[word]
    return None


def labels_a_sum(cell: Cell) -> bool:
    return role(cell) == "total" or bool(_SUMS.fullmatch(cell.text))


def labels_a_statistic(cell: Cell) -> bool:
    return bool(_STATISTICS.fullmatch(cell.text))


def is_usual_symbol(word: str) -> bool:
    """Whether a word is so often a symbol that it is surely no title or heading."""
    return word.casefold() in _USUAL_SYMBOLS


def _words(text: str) -> str:
    """A heading's words in lower-case ASCII. One with no words, such as #, is kept."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return " ".join(re.findall("[a-z0-9]+", plain)) or plain
