"""From one statement of a set-up to its bag, draw, distribution, name or fact."""

import re
from dataclasses import replace
from typing import cast

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.names import name_key
from slotwidget.common.nouns import is_plural, singular
from slotwidget.common.wording import listed, shown, suggestion
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.bag_reader import BagReader
from slotwidget.experiments.setups.bags import Bag, Changed, Drawn, Written
from slotwidget.experiments.setups.distributions import FAMILIES, Family
from slotwidget.experiments.setups.draft import Draft, of_one_trial
from slotwidget.experiments.setups.fact_reader import read_fact
from slotwidget.experiments.setups.stages import Distribution, Draw, Union
from slotwidget.experiments.setups.statement_wording import DRAWING, in_its_usual_form
from slotwidget.experiments.setups.statements import split_outside_brackets
from slotwidget.questions.arithmetic import FUNCTIONS
from slotwidget.questions.item_kinds import Kinds
from slotwidget.questions.phrasing import AMOUNT, NUMBER_WORDS, THINGS, in_figures
from slotwidget.questions.syntax import QuestionError, Span
from slotwidget.questions.terms import Count, Term, leaves
from slotwidget.questions.words import DrawWords, Meaning, number_of

EXAMPLES = "roll 2 dice, bag = 3 Red, 5 Blue, P(A) = 0.3 or X ~ Binomial(10, 0.3)"

_NAMED = re.compile(r"(?:let )?([^\s=~∼():,]+) ?([=~∼])(?!=) ?(.*)", re.IGNORECASE)
_REPLACEMENT = re.compile(r",? \(?(with|without|no) replacement\)?", re.IGNORECASE)
_DRAW = re.compile(rf"{DRAWING}(?: (.+?))?? from (.+)", re.IGNORECASE)
_TIME_UNITS = ("seconds", "minutes", "hours", "days", "weeks", "months", "years")
_THROW = re.compile(r"(roll|throw|toss|flip|spin)(?: (.+?))?? (?:fair )?(\S+)", re.IGNORECASE)
_TIMES = re.compile(r"(.+) (?:(\S+) times|(twice))", re.IGNORECASE)
_SIDED = re.compile(r"\b(\w+)[- ]sided (?:die|dice)\b", re.IGNORECASE)
_SECOND_DRAW = re.compile(
    rf"(?:,? and|,? then|[,.])+ "
    rf"(?=(?:roll|throw|toss|flip|spin|{DRAWING}) (?:an?|all|from|{AMOUNT})\b(?!:))",
    re.IGNORECASE,
)
_KEYWORD = re.compile(
    r"(standard deviation|[^\W\d]+)(?: ?= ?| (?:of )?(?=[\d.]|-\d))(.+)", re.IGNORECASE
)
_CALL = re.compile(r"([A-Za-z_ ]+?) ?\((.*)\)")
_SHORT_NAMES = {
    "n": "normal",
    "bin": "binomial",
    "binom": "binomial",
    "norm": "normal",
    "geom": "geometric",
    "pois": "poisson",
    "bern": "bernoulli",
    "b": "binomial",
    "geo": "geometric",
    "po": "poisson",
    "u": "uniform",
    "exp": "exponential",
}
_SYNONYMS = {"lambda": "rate", "λ": "rate", "mu": "mean", "μ": "mean", "sigma": "sd", "σ": "sd"}
_SYNONYMS |= {"variance": "var", "standard deviation": "sd", "std": "sd"}
_UNFAIR = re.compile(r"\b(biased|unfair|loaded|weighted|rigged|bent)\b", re.IGNORECASE)


def read_statement(draft: Draft, text: str) -> None:
    text = in_its_usual_form(draft, text)
    if _SECOND_DRAW.search(text):
        raise SlotError(f"Give each draw a line of its own: {_SECOND_DRAW.sub('; ', text)}")
    named = _NAMED.fullmatch(text)
    if named and not named[3]:
        raise SlotError(f"Something is missing after {named[2]}.")
    if named:
        _StatementReader(draft, named[1]).read(named[3].rstrip("."), is_one_draw=named[2] != "=")
    elif not (_StatementReader(draft, "").read_draw(text.rstrip(".")) or read_fact(draft, text)):
        raise SlotError(f"{shown(text)} does not say what is random. {_advice(draft, text)}")
    draft.check_names_against_labels()


def is_about_what_is_random(text: str) -> bool:
    """Whether a line can only be a part of a set-up, and no question."""
    named = _NAMED.fullmatch(text)
    if named and (named[2] != "=" or len(split_outside_brackets(named[3], ",")) > 2):
        return True
    draw = named[3] if named else text
    is_a_throw = _THROW.fullmatch(draw) and not re.search(r"[=<>|,]|\bis\b|\d$", draw)
    return bool(_DRAW.fullmatch(draw) or is_a_throw)


def _is_just_one(amount: str, noun: str) -> bool:
    """Whether these are the words 'a die' or 'a fair coin', even if A is also a name."""
    return amount.split()[0] == "a" and singular(noun) == noun and noun.casefold() != "dice"


class _StatementReader:
    def __init__(self, draft: Draft, name: str) -> None:
        self.draft, self.name, self.bags = draft, name, BagReader(draft)

    def read(self, text: str, is_one_draw: bool) -> None:
        if self.read_draw(text) or self._read_distribution(text, is_one_draw):
            return
        if is_one_draw:
            self._add_draw(self.bags.bag(text), 1, replace=False, is_shared=False)
        elif bag := self.bags.bag_if_any(text):
            self._add_bag(bag, text)
        elif labels := self._group(text):
            self.draft.declare(self.name)
            self.draft.inventory.families[self.name] = labels
        else:
            term = self.draft.reader().single_term(text)
            self.draft.define(self.draft.declare(self.name), term)

    def read_draw(self, text: str) -> bool:
        """Returns whether the text was a draw."""
        said = _REPLACEMENT.search(text)
        text, puts_back = _REPLACEMENT.sub("", text), bool(said and said[1].casefold() == "with")
        if draw := _DRAW.fullmatch(text):
            bag = self.bags.bag(draw[2])
            size = draw[1] or "1"
            if " " in size and _is_just_one(*size.split(" ", 1)):
                size = size.replace(size.split()[0], "1", 1)
            self._add_draw(bag, self._size(size), puts_back, is_shared=not puts_back)
            return True
        if shuffle := re.fullmatch(r"shuffle (.+)", text, re.IGNORECASE):
            self._add_draw(self.bags.bag(shuffle[1]), None, replace=False, is_shared=False)
            return True
        text = _SIDED.sub(lambda die: f"d{in_figures(die[1])}", text)
        times = _TIMES.fullmatch(text)
        throw = _THROW.fullmatch(times[1] if times else text)
        if throw is None or name_key(throw[1]) in self.draft.names:
            return False
        if _UNFAIR.search(throw[2] or "") and name_key(singular(throw[3])) not in self.draft.bags:
            raise SlotError(
                "Give its chances first, as in coin = H: 0.6, T: 0.4, and then toss 3 coins."
            )
        bag = self.bags.bag(throw[3])
        if isinstance(bag, Written) and bag.item == "draw":
            bag = replace(bag, item="spin" if throw[1].casefold() == "spin" else _noun(throw[1]))
        size = throw[2] or "1"
        if _is_just_one(size, throw[3]):
            size = "1"
        if times:
            if self._size(size) != 1:
                raise SlotError("Give the number in all, as in roll 6 dice.")
            size = times[2] or "2"
        self._add_draw(bag, self._size(size), replace=True, is_shared=False)
        return True

    def _size(self, text: str) -> int | Term | None:
        """The number to draw, which may be followed by a noun: '5 cards'. None stands for all."""
        first, *rest = split_outside_brackets(text, " ")
        if len(rest) == 1 and rest[0].isalpha() and not self.draft.is_a_number(rest[0]):
            if Kinds(self.draft.words()).find(rest[0]) and rest[0].casefold() not in THINGS:
                raise SlotError(
                    f"A draw is at random, so leave out {rest[0]}, and then ask about it."
                )
            text = first
        if not self.draft.is_a_number(text):
            word = text.casefold()
            if word == "all":
                return None
            if word in ("a", "an", "the", *NUMBER_WORDS):
                return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else 1
        size = self.draft.number(text)
        if isinstance(size, Term):
            return size
        if size % 1 or size < 1:
            raise SlotError(f"Draw a whole number of items, 1 or more, not {text}.")
        return int(size)

    def _add_draw(self, bag: Bag, size: int | Term | None, replace: bool, is_shared: bool) -> None:
        draft = self.draft
        key = draft.declare(self.name) if self.name else f"#{draft.line}"
        draw = draft.stages[key] = Draw(key, draft.line, bag, size, replace)
        words = draft.draws[key] = DrawWords(key, self.name, bag.item, bag.labels, 0, 0)
        if draw.is_fixed:
            contents, fewest, puts_back = draw.terms_of_play(bags.Fixed())
            most = fewest
            words = words._replace(can_repeat=puts_back or max(contents.copies.values()) > 1)
            if is_shared and not contents.is_chances:
                self._caution_of_a_shared_bag(draw)
        else:  # this also tries every case, and so refuses a draw that may be larger than its bag
            everything = Count("number", Span(), frozenset(bag.labels), (), False, key)
            fewest, most = map(int, self._extremes(everything, size))
        draft.draws[key] = words._replace(fewest=fewest, most=most)

    def _extremes(self, everything: Count, size: int | Term | None) -> tuple[Number, Number]:
        try:
            return self.draft.extremes(everything)
        except QuestionError:
            raise
        except SlotError as error:
            is_too_large = isinstance(error, TooLargeError)
            if is_too_large and isinstance(size, int):  # it can still be estimated
                return size, size
            error.args = (re.sub(r"^Line \d+: ", "", str(error)),)
            raise

    def _caution_of_a_shared_bag(self, draw: Draw) -> None:
        draft = self.draft
        earlier = (x for x in draft.stages.values() if isinstance(x, Draw) and x is not draw)
        other = next((x for x in earlier if x.bag == draw.bag and not x.replace), None)
        if other is None or draw.bag.item in ("die", "coin"):
            return
        names = (draft.names[key] for key, bag in draft.bags.items() if bag == draw.bag)
        bag = next(names, "deck" if draw.bag.item == "card" else "bag")
        draft.caution(
            f"This draws from the whole of {bag} again. If the first draw is not put back, "
            f"write: draw from {bag} - {draft.names.get(other.key, 'first')}."
        )

    def _add_bag(self, bag: Bag, text: str) -> None:
        """A bag or, if it is only draws, their union; and perhaps their sum, as X + Y is too."""
        draft, parts = self.draft, _draws_added_up(bag)
        are_numbers = all(
            draft.draws[each.key].most == 1 and set(each.labels) <= draft.inventory.values.keys()
            for each in bags.draws_in(bag)
        )
        has_no_bag = len(bags.draws_in(bag)) > 0 and not _has_a_written_bag(bag)
        term = draft.reader().single_term(text) if has_no_bag and are_numbers else None
        key = draft.declare(self.name)
        if term:
            draft.define(key, term)
        if parts:
            words = [draft.draws[each] for each in parts]
            sizes = sum(each.fewest for each in words), sum(each.most for each in words)
            draft.stages[key] = Union(key, draft.line, tuple(parts))
            draft.draws[key] = DrawWords(key, self.name, bag.item, bag.labels, *sizes)
        elif not term:
            if not bags.terms_in(bag) and not bags.draws_in(bag):
                bag.contents(bags.Fixed())  # to refuse it here, and not where it is drawn from
            noun = singular(key)
            is_thrown = isinstance(bag, Written) and noun in ("die", "coin")
            draft.bags[key] = replace(cast(Written, bag), item=noun) if is_thrown else bag

    def _group(self, text: str) -> tuple[str, ...] | None:
        """The labels in text such as A/E/I. Numbers and names with a / between them divide."""
        labels = [each.strip("\"'“”") for each in split_outside_brackets(text, "/")]
        are_words = all(
            re.fullmatch(r"\w+", x) or self.draft.inventory.spelling_of(x) for x in labels
        )
        has_a_name = any(name_key(label) in self.draft.names for label in labels)
        if len(labels) < 2 or not are_words or has_a_name:
            return None
        return None if all(label[0].isdigit() for label in labels) else tuple(labels)

    def _read_distribution(self, text: str, is_one_draw: bool) -> bool:
        call = _CALL.fullmatch(text)
        if not call or len(split_outside_brackets(text.replace(" (", "("), "+-*/^<>=,")) > 1:
            return False
        typed = re.sub("[ _]", "", call[1]).casefold()
        name = _SHORT_NAMES.get(typed, typed) if is_one_draw or typed == "n" else typed
        families = [family for family in FAMILIES if family.name.casefold() == name]
        if not families:
            if is_one_draw and typed not in map(str.casefold, FUNCTIONS):
                hint = suggestion(call[1], (family.name for family in FAMILIES))
                raise SlotError(f"There is no distribution {shown(call[1])}. {hint}")
            return False
        family, arguments = _family_and_arguments(families, split_outside_brackets(call[2], ","))
        draft, reader = self.draft, self.draft.reader()
        terms = tuple(of_one_trial(reader.as_number(reader.single_term(x))) for x in arguments)
        if not leaves(*terms):
            solver = draft.solver()
            family.weights(*(solver.number(term) for term in terms))  # to refuse bad ones here
        key = draft.declare(self.name)
        draft.stages[key] = Distribution(key, draft.line, family, terms)
        # "mistakes is at least 2" is no English.
        is_counted = (family.is_a_count and is_plural(self.name)) or self.name in _TIME_UNITS
        noun = f"number of {self.name}" if is_counted else ""
        phrase = f"the {noun}" if noun else self.name
        draft.variables[key] = Meaning("number", phrase, noun=noun, name=self.name)
        return True


def _family_and_arguments(families: list[Family], typed: list[str]) -> tuple[Family, list[str]]:
    """The family that some arguments fit, and their texts in its order."""
    plain, by_name = [], {}
    for argument in typed:
        if keyword := _KEYWORD.fullmatch(argument):
            word = keyword[1].casefold()
            is_a_parameter = any(_SYNONYMS.get(word, word) in x.parameters for x in families)
            if is_a_parameter or " if " not in argument:
                by_name[_SYNONYMS.get(word, word)] = keyword[2]
                continue
        plain.append(argument)
    name = families[0].name
    if name == "Poisson" and "mean" in by_name:
        by_name["rate"] = by_name.pop("mean")
    if name == "Normal" and len(plain) == 2 and re.search(r"(\^ ?2|\*\* ?2|²)$", plain[1]):
        by_name["var"] = plain.pop().replace("²", "^2")
    fitting = [x for x in families if set(x.parameters[len(plain) :]) == by_name.keys()]
    if not all(typed) or not fitting or len(typed) != len(families[0].parameters):
        examples = listed((f"{name}({family.example})" for family in families), "or")
        raise SlotError(f"Write this as {examples}.")
    if len(fitting) > 1 and not (name == "Normal" and number_of(plain[-1]) == 1):
        *same, last = plain
        ways = (f"{name}({', '.join([*same, f'{x.parameters[-1]}={last}'])})" for x in fitting)
        raise SlotError(f"Textbooks disagree on what this means. Write {listed(ways, 'or')}.")
    family = fitting[0]
    return family, [*plain, *(by_name[each] for each in family.parameters[len(plain) :])]


def _draws_added_up(bag: Bag) -> list[str]:
    """The keys of the draws that a bag is the sum of, if it is nothing else."""
    if isinstance(bag, Drawn):
        return [bag.key]
    if isinstance(bag, Changed) and bag.sign == "+":
        first, second = _draws_added_up(bag.bag), _draws_added_up(bag.other)
        return first + second if first and second else []
    return []


def _has_a_written_bag(bag: Bag) -> bool:
    if isinstance(bag, Written | Drawn):
        return isinstance(bag, Written)
    return _has_a_written_bag(bag.bag) or _has_a_written_bag(bag.other)


def _noun(verb: str) -> str:
    return "die" if verb.casefold() in ("roll", "throw") else "coin"


def _advice(draft: Draft, text: str) -> str:
    if "," in text and "(" not in text and "=" not in text:
        return f"If it is a bag, give it a name: bag = {text}"
    if re.match(rf"{DRAWING}\b", text, re.IGNORECASE):
        return (
            f"Say how many and where from, as in draw 2 from {next(iter(draft.bag_names), 'deck')}."
        )
    if re.fullmatch(r"(P|E|Var|SD) ?\(.*\)", text, re.IGNORECASE):
        return f"If it is given, add its value: {text} = 0.3. If it is the question, ask it apart."
    return f"Write a line such as {EXAMPLES}."
