"""From text such as `3 Red, 5 Blue` or `urn2 + first` to a bag."""

from __future__ import annotations

import re
from itertools import product
from typing import TYPE_CHECKING

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import short_decimal
from slotwidget.common.names import name_key
from slotwidget.common.nouns import singular
from slotwidget.common.wording import shown, suggestion
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.bags import Bag, Changed, Chosen, Drawn, Written
from slotwidget.experiments.setups.inventory import MOST_ITEMS
from slotwidget.experiments.setups.stages import Draw, Union
from slotwidget.experiments.setups.statements import split_outside_brackets
from slotwidget.questions.phrasing import AMOUNT, THINGS, in_figures
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Constant, Term, joined

if TYPE_CHECKING:
    from slotwidget.experiments.setups.draft import Draft

_WORD = re.compile(r'"((?:[^"]|"")*)"|[“”]([^“”]*)[“”]|\'([^\']*)\'(?!\w)|([^\s"“”]+)')
_RANGE = re.compile(r"(-?\w+)\.\.(-?\w+)")
_COUNT_FIRST = re.compile(r"(\([^()]*\)|[0-9][0-9./%]*|\w+) (?:[x×] )?(?=[^\s+*/^<>=!])(.+)")
_COUNTED = rf"({AMOUNT})((?: (?!(?:and|{AMOUNT})\b)[^\W\d]\w*\b)+)"  # three small red
_COUNTED_LIST = re.compile(rf"{_COUNTED}(?:(?:,? (?:and|&) |, ?| ){_COUNTED})+", re.IGNORECASE)
_COUNT_LAST = re.compile(r"([^\W\d][\w ]*?)(?: ?[=×] ?| x ?)([0-9]{1,15})")
_NUMBERED_ITEMS = (
    re.compile(r"(?P<label>[^\W\d]+) (?P<number>[0-9]+)"),
    re.compile(r"(?P<number>[0-9]+)(?!st|nd|rd|th)(?P<label>[^\W\d]+)"),
)
_THOUSANDS = re.compile(r"\d,0\d\d\b|\d,\d{3} +[^\W\d]|: *\d{1,3},\d{3}\b(?![^,]*:)")
_OPERATORS = re.compile(r"[+*^<>=|&]|(^| )(if|is|and|or|not|mod|in|given|-|/)( |$)", re.IGNORECASE)


class BagReader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def bag(self, text: str) -> Bag:
        if bag := self.bag_if_any(text):
            return bag
        known = [*self._draft.bag_names, "deck", "die", "coin"]
        raise SlotError(
            f"{shown(text)} is not a bag. {suggestion(text, known)} A new one is written as "
            "3 Red, 5 Blue."
        )

    def bag_if_any(self, text: str) -> Bag | None:
        """The bag that some text is, or None if it is something else, such as a number."""
        text = re.sub(r" ?\.\.+ ?", "..", text.replace("−", "-")).strip()
        text = _with_plain_counts(text)
        if text.startswith("{") and text.endswith("}"):
            return self._written(text[1:-1])
        if letters := re.fullmatch(r"(?:the )?letters (?:of|in) (.+)", text, re.IGNORECASE):
            items = [self._draft.inventory.item([x]) for x in letters[1] if x.isalnum()]
            return Written(tuple((item, 1) for item in items), item="letter") if items else None
        if len(split_outside_brackets(text, ",:")) > 1 and not _has_an_if(text):
            return self._written(text)
        return self._combined(text) or self._single(text)

    def _combined(self, text: str) -> Bag | None:
        if _has_an_if(text):
            first, test, other = re.split(r"(?i) if | else ", text, maxsplit=2)
            one, two = self.bag_if_any(first), self.bag_if_any(other)
            if one and two and not (isinstance(one, Drawn) and isinstance(two, Drawn)):
                chosen = Chosen(one, self._draft.event(test), two)
                bags.check_size(chosen)
                return chosen
            return None
        parts = split_outside_brackets(text, "+-")
        if not 1 < len(parts) <= bags.MOST_PARTS or not all(parts) or text.count("..-"):
            return None
        start = text.rindex(parts[-1])
        before = text[:start].rstrip()
        bag, other = self.bag_if_any(before[:-1]), self.bag_if_any(parts[-1])
        if not (bag and other):
            return None
        for each in _added_up(other):  # one at a time, so that each is seen to have come from it
            bag = Changed(bag, before[-1], each)
        bags.check_size(bag)
        return bag

    def _single(self, text: str) -> Bag | None:
        if text.startswith("(") and len(split_outside_brackets(text, " +-*/")) == 1:
            return self.bag_if_any(text[1:-1])
        if bag := self.named(text):
            return bag
        counted = _COUNT_FIRST.fullmatch(text.replace(" and ", " "))
        is_counted = counted and counted[1][0].isdigit() and not _OPERATORS.search(counted[2])
        has_a_range = _RANGE.search(text) and not _OPERATORS.search(text) and "(" not in text
        return self._written(text) if is_counted or has_a_range else None

    def named(self, text: str) -> Bag | None:
        """The bag or the draw that has this name. The set-up's own names come first."""
        draft, key = self._draft, name_key(text)
        if key not in draft.names:
            key = re.sub("^(the|an?) ", "", key)
        for name in (key, singular(key)):
            if name in draft.bags:
                return draft.bags[name]
        if isinstance(stage := draft.stages.get(key), Draw | Union):
            return self._drawn(stage)
        return None if key in draft.names else draft.inventory.built_in(key)

    def _drawn(self, stage: Draw | Union) -> Bag:
        if isinstance(stage, Union):
            first, *others = (self._drawn(self._draft.draw_stage(key)) for key in stage.parts)
            for other in others:
                first = Changed(first, "+", other)
            return first
        source = None if stage.replace else stage.bag
        return Drawn(stage.key, stage.bag.labels, stage.bag.item, source)

    def _written(self, text: str) -> Written:
        if _THOUSANDS.search(text):
            raise SlotError("Write a number with no comma, as in 1000. A comma ends an item.")
        text = re.sub(r",? and (?=\d)|, and ", ", ", text)
        pieces = [piece for piece in split_outside_brackets(text, ",") if piece]
        if not pieces:
            raise SlotError("This bag is empty. Write what is in it, as in 3 Red, 5 Blue.")
        pieces = _without_their_noun(pieces)
        self._caution_of_counts_that_are_not(pieces)
        weights: list[tuple[str, Number | Term]] = []
        orders: dict[str, list[str]] = {}
        for piece in pieces:
            words, weight = self._words_and_weight(piece)
            for labels, is_in in self._items(words):
                item = self._draft.inventory.item(labels)
                _check_order(orders.setdefault(item, labels), labels)
                weights.append((item, weight if is_in is None else is_in))
            if len(orders) > MOST_ITEMS:
                raise SlotError(f"A bag can have at most {MOST_ITEMS:,} different items.")
        bag = Written(tuple(weights), may_be_chances=":" in text)
        if not bags.terms_in(bag):
            self._check(bag, [weight for _, weight in weights if not isinstance(weight, Term)])
        return bag

    def _caution_of_counts_that_are_not(self, pieces: list[str]) -> None:
        """`Red 3, Blue 5` is two numbered items, and `10 balls, 3 Red` is 13."""
        numbered = [each.fullmatch(piece) for piece in pieces for each in _NUMBERED_ITEMS]
        counts = {match["label"]: match["number"] for match in numbered if match}
        if len(counts) == len(pieces) > 1:
            meant = ", ".join(f"{count} {label}" for label, count in counts.items())
            self._draft.caution(f"{pieces[0]} is one item. For so many of each, write {meant}.")
        if len(pieces) > 1 and pieces[0].partition(" ")[2].casefold() in THINGS:
            self._draft.caution(
                f"The {pieces[0]} are as well as the others. If that is the total, leave it out."
            )

    def _words_and_weight(self, piece: str) -> tuple[str, Number | Term]:
        *before, after = split_outside_brackets(piece, ":")
        if len(before) > 1 or (before and not (before[0] and after)):
            raise SlotError(f"Write {shown(piece)} as a label and its weight, such as Red: 3.")
        if before:
            return before[0], self._draft.number(after)
        if counted := _COUNT_LAST.fullmatch(piece):
            return counted[1], int(counted[2])
        counted = _COUNT_FIRST.fullmatch(piece)
        if not counted or _RANGE.fullmatch(counted[1]):
            return piece, 1
        if counted[1][0] in "(0123456789" or self._draft.is_a_number(counted[1]):
            return counted[2], self._draft.number(counted[1])
        return piece, 1

    def _items(self, words: str) -> list[tuple[list[str], Term | None]]:
        """The labels of each item in a piece. One in a range such as 1..N may not be in the bag."""
        choices: list[list[tuple[str, Term | None]]] = []
        for match in _WORD.finditer(words):
            word = next(each for each in match.groups() if each is not None).replace('""', '"')
            ends = _RANGE.fullmatch(word) if match[4] else None
            if match[4] and word.casefold() in ("and", "or", "not", "is", "given"):
                raise SlotError(f"Put a comma between items, in place of {shown(word)}.")
            choices.append(self._range(*ends.groups()) if ends else [(word, None)])
        if sum(len(each) > 1 for each in choices) > 1:
            raise SlotError("An item has one value, so it can have only one range.")
        return [
            ([label for label, _ in item], next((test for _, test in item if test), None))
            for item in product(*choices)
        ]

    def _range(self, first: str, last: str) -> list[tuple[str, Term | None]]:
        low, high = self._draft.number(first), self._draft.number(last)
        least, most = self._draft.extremes(low)[0], self._draft.extremes(high)[1]
        if least % 1 or most % 1 or not 0 <= most - least < MOST_ITEMS:
            raise SlotError(
                f"A range goes up by whole numbers, as 1..49 does, and has at most {MOST_ITEMS:,}."
            )

        def is_in(number: int) -> Term | None:
            tests = [
                joined(sign, end, Constant("number", Span(), number))
                for sign, end in (("<=", low), (">=", high))
                if isinstance(end, Term)
            ]
            return joined("and", *tests) if len(tests) == 2 else next(iter(tests), None)

        return [(str(number), is_in(number)) for number in range(int(least), int(most) + 1)]

    def _check(self, bag: Written, weights: list[Number]) -> None:
        contents, total = bag.contents(bags.Fixed()), sum(weights)
        if contents.is_chances and abs(float(total) - 1) > 1e-12:
            self._draft.caution(
                f"The chances add up to {short_decimal(total)}, so they were scaled to make 1."
            )


def _with_plain_counts(text: str) -> str:
    """A list such as `three red and five blue` or `3 red 5 blue` as `3 red, 5 blue`."""
    if not _COUNTED_LIST.fullmatch(text) or _OPERATORS.search(re.sub(" (and|&) ", " ", text)):
        return text
    pieces = re.findall(_COUNTED, text, re.IGNORECASE)
    return ", ".join(in_figures(amount) + labels for amount, labels in pieces)


def _without_their_noun(pieces: list[str]) -> list[str]:
    """`3 red, 5 blue balls` without the noun, which is not a label of just the blue ones."""
    noun = singular(pieces[-1].rpartition(" ")[2].casefold())
    if noun not in THINGS:
        return pieces
    shorter = [re.sub(rf" {noun}s?$", "", piece, flags=re.IGNORECASE) for piece in pieces]
    are_adjectives = all(re.fullmatch(r"\d+ \w*[^\Ws]", piece) for piece in shorter)
    return shorter if are_adjectives else pieces


def _has_an_if(text: str) -> bool:
    words = [word.casefold() for word in split_outside_brackets(text, " ")]
    return "if" in words[1:] and "else" in words[words.index("if") :]


def _added_up(bag: Bag) -> list[Bag]:
    """The bags that one is the sum of."""
    is_a_sum = isinstance(bag, Changed) and bag.sign == "+"
    return (
        [*_added_up(bag.bag), *_added_up(bag.other)]
        if isinstance(bag, Changed) and is_a_sum
        else [bag]
    )


def _check_order(first: list[str], labels: list[str]) -> None:
    if list(map(name_key, first)) != list(map(name_key, labels)):
        marked = " ".join(who + label for who, label in zip(("He", "She"), first, strict=False))
        raise SlotError(
            f"Labels have no order, so {' '.join(first)} and {' '.join(labels)} are one item. "
            f"Say whose each label is, as in {marked}."
        )
