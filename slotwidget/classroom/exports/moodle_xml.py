"""A bank as Moodle XML: a category for each question, holding its variants."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element

from slotwidget.classroom.exercises.key import Key, unit_of_last_figure
from slotwidget.classroom.exports.bank import Bank, SolvedPart, SolvedVariant, VariantPool
from slotwidget.classroom.exports.scales import (
    HOW_TO_TYPE,
    TOO_LARGE,
    Scale,
    Span,
    plain_number,
    scales_for,
)
from slotwidget.classroom.exports.xml_writing import add, with_ruled_tables, xml_bytes
from slotwidget.common.formatting import as_typed
from slotwidget.common.tables import html_text

# Older releases widen every tolerance by 1e-14, which must stay small beside the third figure.
_SMALLEST = Fraction(1, 10**9)
_MOST_WEIGHT = 50_000  # a cloze's weights add up to its mark, which is stored in five digits

# Braces make a blank, five underscores an answer box, and (h), (n) or (y) an emoticon.
_MOODLES_OWN = re.compile(r"[{}~]|_(?=_)|\((?=[hny]\))")

_RIGHT = "That is right."
_WRONG = "That is not right. Follow the working, to find where yours parted from it."
_ROUNDED = "That is close, but it was rounded too far."
_NOT_CERTAIN = "That is close, but it is not certain. Give enough figures to show that."


class _Response(NamedTuple):
    """Some numbers that a student may type, and what they get. The first that matches counts."""

    span: Span | None  # None matches anything
    percent: int
    remark: str


def moodle_xml(bank: Bank) -> bytes:
    quiz = Element("quiz")
    for pool in bank.pools:
        path = [bank.title, f"{pool.name}, {pool.worth}"]
        category = add(quiz, "question", type="category")
        add(category, "category/text", "/".join(["$course$/top", *map(_category_name, path)]))
        digits = len(str(len(pool.variants)))  # so that the names sort in order
        for at, (variant, scales) in enumerate(zip(pool.variants, _scales(pool), strict=True)):
            name = f"{bank.title}: {pool.name}, variant {at + 1:0{digits}}"
            _add_question(quiz, _tagless(name), bank, variant, scales)
    return xml_bytes(quiz)


def moodle_steps(bank: Bank) -> list[str]:
    """What the teacher does with the file."""
    steps = [
        "In Moodle, open the question bank, choose Import, and upload it as Moodle XML format.",
        f"In a quiz, add one random question from each category under {bank.title!r}.",
        "Set each one's maximum mark to the points in its category's name.",
    ]
    if not bank.feedback:
        steps.append("In the quiz's review options, hide feedback and answers until it closes.")
    return steps


def _scales(pool: VariantPool) -> Iterator[tuple[Scale, ...]]:
    """For each variant, the scale of each part."""
    places = range(len(pool.variants[0].parts))
    return zip(*(scales_for(pool.versions_of(place), _SMALLEST) for place in places), strict=True)


def _add_question(
    quiz: Element, name: str, bank: Bank, variant: SolvedVariant, scales: Sequence[Scale]
) -> None:
    first, *others = variant.parts
    if others or isinstance(first.answer, bool):
        question = add(quiz, "question", type="cloze")
        weights = _weights([part.points for part in variant.parts])
        blanks = [
            _blank(part, scale, weight, bank.half_for)
            for part, scale, weight in zip(variant.parts, scales, weights, strict=True)
        ]
        _add_wording(question, name, bank, variant, scales, blanks)
        return
    question = add(quiz, "question", type="numerical")
    _add_wording(question, name, bank, variant, scales, blanks=[""])
    add(question, "defaultgrade", as_typed(first.points))
    for response in _responses(first, first.answer, scales[0], bank.half_for):
        answer = add(question, "answer", fraction=str(response.percent))
        add(answer, "text", plain_number(response.span.centre) if response.span else "*")
        add(answer, "tolerance", plain_number(response.span.tolerance) if response.span else "0")
        _add_html(answer, "feedback", _inert(html_text(response.remark)))


def _add_wording(
    question: Element,
    name: str,
    bank: Bank,
    variant: SolvedVariant,
    scales: Sequence[Scale],
    blanks: Sequence[str],
) -> None:
    """A question's name, its text with any blanks in it, and its working."""
    text, working = [_inert(bank.intro_html + variant.story_html)], []
    for part, scale, blank in zip(variant.parts, scales, blanks, strict=True):
        title = f"<p><strong>{part.title}</strong></p>" if len(variant.parts) > 1 else ""
        text.append(_inert(title + part.text_html))
        working.append(_inert(title + part.working_html))
        if isinstance(part.answer, Key):
            text.append(scale.instruction_html(part.answer))
            working.append(scale.reminder_html(part.answer))
        if blank:
            text.append(f"<p>{blank}</p>")
    if any(isinstance(part.answer, Key) for part in variant.parts):
        text.append(f"<p><em>{HOW_TO_TYPE}</em></p>")
    add(question, "name/text", name)
    _add_html(question, "questiontext", with_ruled_tables("".join(text)))
    _add_html(question, "generalfeedback", "".join(working))


def _responses(
    part: SolvedPart, key: Key, scale: Scale, half_for: Collection[str]
) -> list[_Response]:
    """The responses in the order in which `check_answer` tries them."""

    def slip(span: Span, mistake: str, remark: str) -> _Response:
        if mistake in half_for:
            return _Response(span, 50, f"{remark} This slip earns half the points.")
        return _Response(span, 0, remark)

    right = scale.span(key)
    slips = [slip(scale.span(each.key), each.mistake, each.message) for each in part.wrong_answers]
    if scale.power >= 0:  # a huge answer is not marked by its key
        for number in _over_rounded(key, range(1, key.figures)):
            remark = _NOT_CERTAIN if key.is_uncertain and number == 1 else _ROUNDED
            slips.append(slip(Span(number * scale.factor), "rounding", remark))
        for each in part.wrong_answers:
            for number in _over_rounded(each.key, [2]):
                if 0 <= number <= 1 or not key.is_a_chance:
                    slips.append(slip(Span(number * scale.factor), each.mistake, each.message))
    responses = []
    if scale.reaches_one(key):  # a span has no open end, so what is past it must match first
        at_one = next(each for each in slips if _holds(each.span, scale.factor))
        past_one = Span(scale.factor + right.tolerance, right.tolerance)
        responses += [at_one._replace(span=Span(scale.factor)), _Response(past_one, 0, _WRONG)]
    responses.append(_Response(right, 100, _RIGHT))
    for response in slips:
        if response.span and _is_worth_listing(response.span, responses):
            responses.append(response)
    return [*responses, _Response(None, 0, _WRONG)]


def _over_rounded(key: Key, figures: Sequence[int]) -> Iterator[Fraction]:
    """A key's value, rounded or cut to each of some numbers of figures."""
    value = Fraction(key.value)
    for count in figures:
        unit = unit_of_last_figure(value, count)
        for units in (math.floor(value / unit), math.ceil(value / unit)):
            if key.rounds_to(units * unit, count):
                yield units * unit


def _holds(span: Span | None, number: Fraction) -> bool:
    return span is None or span.low <= number <= span.high


def _is_worth_listing(span: Span, earlier: Sequence[_Response]) -> bool:
    """Whether Moodle can compare numbers of this size, and no earlier response takes them all."""
    if span.centre and not _SMALLEST**2 < abs(span.centre) < TOO_LARGE:
        return False
    return not any(_holds(each.span, span.low) and _holds(each.span, span.high) for each in earlier)


def _blank(part: SolvedPart, scale: Scale, weight: int, half_for: Collection[str]) -> str:
    """A cloze's answer box, such as {2:NUMERICAL:=0.25:0.001#Right~%0%0.75:0.001#Slip}."""
    if isinstance(part.answer, bool):
        choices = "=Yes~No" if part.answer else "Yes~=No"
        return f"{{{weight}:MULTICHOICE:{choices}}}"
    alternatives = []
    for span, percent, remark in _responses(part, part.answer, scale, half_for):
        share = "=" if percent == 100 else f"%{percent}%"
        numbers = f"{plain_number(span.centre)}:{plain_number(span.tolerance)}" if span else "*"
        # Moodle decodes a blank's entities once before it shows the remark as HTML. Its own
        # escape will not do: it leaves the backslash of \~ on show.
        feedback = _inert(html_text(remark)).replace("&", "&amp;")
        alternatives.append(f"{share}{numbers}#{feedback}")
    return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}"


def _weights(points: Sequence[int | float]) -> list[int]:
    """Whole numbers in the ratio of some points: the points themselves, if they are whole."""
    if not any(points):  # Moodle divides by their sum
        return [1] * len(points)
    shares = [Fraction(each).limit_denominator(_MOST_WEIGHT) for each in points]
    factor = Fraction(math.lcm(*(share.denominator for share in shares)))
    if sum(shares) * factor > _MOST_WEIGHT:
        factor = _MOST_WEIGHT / sum(shares, Fraction(0))
    return [round(share * factor) for share in shares]


def _add_html(parent: Element, tag: str, html: str) -> None:
    add(add(parent, tag, format="html"), "text", html)


def _inert(html: str) -> str:
    """HTML that looks the same, but in which Moodle finds none of its own syntax."""
    return _MOODLES_OWN.sub(lambda found: f"&#{ord(found[0])};", html)


def _tagless(name: str) -> str:
    """A name that survives Moodle's stripping of tags."""
    return name.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")


def _category_name(name: str) -> str:
    """One step of a category's path, in which a slash is doubled and kept from the next step's."""
    return re.sub("^/|/$", r" \g<0> ", _tagless(name)).replace("/", "//")
