"""The usual ways to word a statement, put into the one form that is read.

Each has just one meaning. A line that could mean two things is left to be refused, with advice.
"""

import re

from slotwidget.experiments.setups.draft import Draft
from slotwidget.questions.phrasing import AMOUNT

DRAWING = "(?:draw|deal|pick|choose|take|select)"

_CONTENTS = rf"{AMOUNT} [^\W\d][^=:]*"  # 3 red and 5 blue
_NAME = r"(?:\w+ ?= ?)?"

# Each pattern is for a whole line.
_WORDINGS = [
    (r"(.+?) (?:is|are) (?:rolled|thrown)\b(.*)", r"roll \1\2"),
    (r"(.+?) (?:is|are) (?:tossed|flipped)\b(.*)", r"toss \1\2"),
    (r"(.+?) (?:is|are) (?:drawn|dealt|picked|chosen|taken|selected)\b(.*)", r"draw \1\2"),
    (r"((?:roll|throw|toss|flip) .+?) (?:once|together|at once)", r"\1"),
    (r"(.+?),? (?:(?:without|not|no) (?:replacing|replaced?)|at once|together)", r"\1"),
    (r"(.+?),? (?:with|and) (?:replacing|replaced?)", r"\1 with replacement"),
    (rf"(?:an? |the )?(\w+) (?:contains|has|holds|with|of) ({_CONTENTS})", r"\1 = \2"),
    (rf"there are ({_CONTENTS}) in (?:an?|the) (\w+)", r"\2 = \1"),
    (r"(.* )(?:standard )?(?:52[- ]card deck|(?:deck|pack) of 52(?: cards)?)(.*)", r"\1deck\2"),
    (r"(\w+) ?(?:~|=|is) ?(?:an? )?standard normal", r"\1 ~ Normal(0, sd=1)"),
    (rf"({_NAME}(?:take|draw|pick)) out (.+)", r"\1 \2"),
    (rf"(\w+): ({_CONTENTS})", r"\1 = \2"),
    (rf"({_NAME})((?:{AMOUNT}|an?) (?:fair )?(?:dice|die))", r"\1roll \2"),
    (rf"({_NAME})((?:{AMOUNT}|an?) (?:fair )?coins?)", r"\1toss \2"),
    (rf"({_NAME})({AMOUNT} (?:\w+ )?from .+)", r"\1draw \2"),
    (rf"({_NAME}{DRAWING} .*?)(?: at random| randomly)(.*)", r"\1\2"),
]
_DISTRIBUTED = re.compile(
    r"(\w+) (?:is|follows|has) (?:an? )?(\w+?)(?:ly distributed| distribution)?,? with (.+)",
    re.IGNORECASE,
)
_DRAW_WITH_NO_BAG = re.compile(
    rf"({_NAME}{DRAWING} (?:{AMOUNT}|an?)(?: (\w+))??)(,? \(?(?:with|without|no) replacement\)?)?",
    re.IGNORECASE,
)
_RELATION_ALONE = re.compile(
    r"(?:(?:they|the events) are )?(independent|disjoint|mutually exclusive)(?: events)?",
    re.IGNORECASE,
)
_BAG_WITH_NO_NAME = re.compile(rf"(?=[^=:]*$){_CONTENTS}(?:,| and) {_CONTENTS}", re.IGNORECASE)


def in_its_usual_form(draft: Draft, text: str) -> str:
    line = text.removesuffix(".")
    for pattern, replacement in _WORDINGS:
        if match := re.fullmatch(pattern, line, re.IGNORECASE):
            text = line = match.expand(replacement)
    if match := _DISTRIBUTED.fullmatch(line):
        parameters = re.sub(",? and ", ", ", match[3])
        return f"{match[1]} ~ {match[2]}({parameters})"
    if (match := _DRAW_WITH_NO_BAG.fullmatch(line)) and (bag := _bag_meant(draft, match[2] or "")):
        return f"{match[1]} from {bag}{match[3] or ''}"
    if (match := _RELATION_ALONE.fullmatch(line)) and len(draft.events) == 2:
        first, second = (event.span for event in draft.events)
        return f"{first} and {second} are {match[1]}"
    if _BAG_WITH_NO_NAME.fullmatch(line) and not draft.bags and not draft.stages:
        return f"bag = {line}"
    return text


def _bag_meant(draft: Draft, noun: str) -> str:
    """The bag that a draw is from when it names none, or "" if that is in doubt."""
    if len(draft.bags) == 1:
        return draft.bag_names[0]
    return "deck" if not draft.bags and noun.casefold() in ("card", "cards") else ""
