"""The language's way to say some common phrases, which a refusal can then suggest.

Nothing here gives a question a meaning: a student sees the rewrite, and chooses to type it.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from slotwidget.questions.phrasing import NUMBER_WORDS, Context
from slotwidget.questions.vocabulary import Vocabulary
from slotwidget.questions.words import DrawWords

_Rule: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

_AMOUNT = rf"(\d+|{'|'.join(NUMBER_WORDS)})"
_KIND = r"(?!(?:and|or|given|not|is)\b)(\w+(?:/\w+)*)"
_ITEMS = "dice|die|rolls?|coins?|toss(?:es)?|flips?|cards?|balls?|draws?|reels?"
_NOUN = rf"(?: (?:of )?(?:the )?(?:{_ITEMS}))"
_VERB = r"(?: (?:is|are|shows?))"
_ENDS_AN_EVENT = r"(?= *(?:[)|,]|and\b|or\b|given\b|$))"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

# In each pattern, the group named `word` must be no name or label of the experiment.
_ABOUT_ANYTHING: list[_Rule] = [
    (r"\b(?P<word>pr|prob)\(", "P("),
    (r"\b(?P<word>variance)\(", "Var("),
    (r"\b(?P<word>std|stdev)\(", "SD("),
    (r"^(?P<word>mean)(?=\([^,]*$)", "E"),
    (r"(?<![\w)])[~!](\w+|\()", r"not \1"),
    (r"(?<=\()\|([^|]+)\|", r"abs(\1)"),
    (r"(?<=[\w)])²", "^2"),
    (r"\bat least (?P<word>an?) ", "at least one "),
    (r"\^(?P<word>c)\b", "'"),
    (r"(?<=[\w)']) (?P<word>u) (?=[\w(])", " or "),
    (r"(?<=[\w)']) (?P<word>n) (?=[\w(])", " and "),
    (r" (?P<word>if) (?!.*\belse\b)", " | "),
    (r"\b(\d+) (?P<word>choose) (\d+)\b", r"C(\1, \3)"),
    (r"\b(?P<word>getting|rolling|drawing|throwing) (?=at |exactly |more |fewer |no |all )", ""),
    (rf"\b{_AMOUNT} or (?P<word>more)\b", r"at least \1"),
    (rf"\b{_AMOUNT} or (?P<word>fewer|less)\b", r"at most \1"),
    (rf" *(?:(?<![<>!=])=|\bis) *(\d+(?: or \d+)+){_ENDS_AN_EVENT}", r" is (\1)"),
    (rf"\b(?:the )?(?P<word>number) of {_KIND}{_NOUN}?", r"count(\2)"),
    (rf"\b(?P<word>more) {_KIND} than {_KIND}", r"count(\2) > count(\3)"),
]


def reworded(text: str, vocabulary: Vocabulary, context: Context) -> str:
    """A question with each phrase that has just one meaning put in the language's words."""
    if '"' in text:  # a quoted label must stay as it is
        return text
    text = re.sub(r"\b[A-Z]{2,3}\b", lambda word: _as_events(word[0], vocabulary), text)
    rules, draws = list(_ABOUT_ANYTHING), vocabulary.words.draws
    if len(draws) == 1:
        rules += _about_the_draw(draws[0], vocabulary)
    for pattern, replacement in rules:
        matches = list(re.finditer(pattern, text, re.IGNORECASE))
        if any(context.is_own(x["word"]) for x in matches if "word" in x.groupdict()):
            continue
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _as_events(word: str, vocabulary: Vocabulary) -> str:
    """AB as (A and B), if each of its letters is an event."""
    meanings = [vocabulary.words.variables.get(letter.casefold()) for letter in word]
    if vocabulary.is_own(word) or not all(x and x.kind == "event" for x in meanings):
        return word
    return f"({' and '.join(word)})"


def _about_the_draw(draw: DrawWords, vocabulary: Vocabulary) -> list[_Rule]:
    whole, one = vocabulary.name_of(draw), draw.name or draw.item

    def item(match: re.Match[str]) -> str:
        word = match["word"].casefold()
        return f"{one} {_ORDINALS.index(word) + 1 if word in _ORDINALS else word[:-2]}"

    def in_order(match: re.Match[str]) -> str:
        if len(match[0]) != draw.most:
            return match[0]
        return " and ".join(f"{one} {at} is {x}" for at, x in enumerate(match[0], start=1))

    rules: list[_Rule] = [
        (rf"\b(?:the )?(?P<word>sum|total)\b{_NOUN}?(?! *\()", f"sum({whole})"),
        (rf"\b(?:the )?(?P<word>product|max|min)\b{_NOUN}?(?! *\()", rf"\1({whole})"),
        (rf"\b(?:the )?(?P<word>highest|largest)\b{_NOUN}?", f"max({whole})"),
        (rf"\b(?:the )?(?P<word>lowest|smallest)\b{_NOUN}?", f"min({whole})"),
        (rf"\b(?:the )?(?P<word>{'|'.join(_ORDINALS)}|\d+(?:st|nd|rd|th))\b{_NOUN}?", item),
        (r"\b(?P<word>(die|coin|toss|roll|card|ball)(\d+))\b", r"\2 \3"),
        (rf"\b(?P<word>none|neither){_NOUN}?{_VERB} ", "no "),
        (rf"\b(?P<word>all){_NOUN}?{_VERB} ", "all "),
        (rf"\b((?:least|most|exactly|than) {_AMOUNT}){_NOUN}?{_VERB} ", r"\1 "),
    ]
    if draw.item != "card":  # of cards, it would mean their ranks or their suits
        different = rf"\b(?P<word>all){_NOUN}?{_VERB}? different{_ENDS_AN_EVENT}"
        same = rf"\b(?P<word>all){_NOUN}?{_VERB}? the same{_ENDS_AN_EVENT}"
        rules[:0] = [(different, f"most({whole}) = 1"), (same, f"different({whole}) = 1")]
    if draw.fewest == draw.most:
        rules.append((rf"\b(?:the )?(?P<word>last)\b{_NOUN}?", f"{one} {draw.most}"))
    if draw.most == 1:
        comparison = r"[<>≤≥]|(?:greater|more|less) than|at (?:least|most)"
        rules.append((rf"(?<=\()(?={comparison})", f"{one} 1 "))
    if draw.fewest == draw.most == 2:
        rules.append((r"\b(?P<word>doubles?)\b", f"{one} 1 = {one} 2"))
        rules.append((rf"\b(?P<word>both){_NOUN}?{_VERB}? ", "all "))
    if set(draw.labels) == {"H", "T"}:
        rules.append((r"(?<=\()(?P<word>[HT]{2,})(?=\))", in_order))
    return rules
