"""What the words in a table's headings mean."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal, TypeAlias

from slotwidget.catalog.fruit import FRUITS
from slotwidget.files.spreadsheets.cells import Cell

Role: TypeAlias = Literal["reel", "symbol", "stop", "weight", "prize", "pattern", "total", "note"]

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
    "stop": r"(?:stop|position|pos|index|row|rule)s?(?: no| number)?|no|nr|number|#",
    "weight": r"(?:weight|count|frequency|probability|chance|odds|ways|virtual stops)s?(?: \w+)?",
    "prize": r"(?:pay|payout|pay out|payoff|payment|prize|win|winning|award|reward|amount|credit"
    r"|coin|chip|point|gewinn|gain|premio)s?(?: \w+)?",
    "pattern": r"(?:combination|combo|pattern|line|result|match|winning \w+)s?",
    "note": r"(?:note|comment|remark|description|return|contribution)s?",
}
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
    """What a heading says that its column holds."""
    if len(cell.text) > 40:
        return None
    plain = unicodedata.normalize("NFKD", cell.text.casefold()).encode("ascii", "ignore").decode()
    words = " ".join(re.findall("[a-z0-9]+", re.sub(r"\(.*\)", "", plain))) or plain
    return next((name for name, each in _HEADINGS.items() if re.fullmatch(each, words)), None)


def reel_number(heading: Cell, reels: int) -> int | None:
    """Which of so many reels a heading names, if it names one."""
    if role(heading) != "reel":
        return None
    if digit := re.search(r"\d", heading.text):
        return int(digit[0])
    numbers = {"left": 1, "middle": 2, "centre": 2, "center": 2, "right": reels}
    for words in (_ORDINALS, _CARDINALS):
        numbers |= {word: number for number, word in enumerate(words.split("|"), start=1)}
    return next(
        (numbers[word] for word in heading.text.casefold().split() if word in numbers), None
    )


def labels_a_sum(cell: Cell) -> bool:
    return role(cell) == "total" or bool(_SUMS.fullmatch(cell.text))


def labels_a_statistic(cell: Cell) -> bool:
    return bool(_STATISTICS.fullmatch(cell.text))


def is_usual_symbol(word: str) -> bool:
    """Whether a word is so often a symbol that it is surely no title or heading."""
    return word.casefold() in _USUAL_SYMBOLS
