"""Writing a student's numbers into a question, wherever it has {{a name}} or {{arithmetic}}."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from slotwidget.classroom.worksheets.formulas import Formula
from slotwidget.classroom.worksheets.own_numbers import Values
from slotwidget.common.errors import located
from slotwidget.common.formatting import as_typed, written
from slotwidget.common.markup import MATHS
from slotwidget.questions.terms import Kind

_BRACES = re.compile(r"\{\{([^{}]*)\}\}")
_WORD = re.compile(r"(?<![\w\\])[^\W\d]\w*")
_SUM = re.compile(r"[\w .%()+−-]+")

# Where -3 or 1/3 would fall apart without brackets.
_TIGHT_AFTER = re.compile(r" *(\^|\*\*(?= *[\w({-]))|!(?!=)|[²³%]")
_TIGHT_BEFORE_A_FRACTION = re.compile(r"([/÷^]|[\w)}] *\*\*|\bmod|\bis( not)?|\\div) *$")
_SIGN_BEFORE = re.compile(r"(\S *[-−+×÷]|\\times|\\cdot) *$")
# Where TeX would take only the first digit of 12.
_TEX_ARGUMENT = re.compile(r"([\^_}]|\\(d?frac|tfrac|binom|sqrt|overline|bar|text)) *$")
# A line that starts with a blank and a . or a ), perhaps within a quotation or a list.
_LIKE_A_LIST = re.compile(
    r"^((?:[ \t>]|[-+*][ \t]|\d+[.)][ \t])*)(\d*(?:\{\{[^{}]*\}\}\d*)+)(?=[.)](?:\s|$))",
    re.MULTILINE,
)
_FENCE = re.compile(r"^[ \t>]*(```|~~~)", re.MULTILINE)

_FIGURES_TO_READ, _FIGURES_TO_WORK = 6, 15


def filled_in(template: str, values: Values) -> str:
    """A set-up or an `ask`, with one student's values."""

    def value(blank: re.Match[str]) -> str:
        text = _text_for(blank, values, _FIGURES_TO_WORK)
        return f"({text})" if _needs_brackets(text, blank) else text

    return _BRACES.sub(value, template)


def markdown_filled_in(template: str, values: Values) -> str:
    """A question's text or hint, with one student's values."""
    template = _LIKE_A_LIST.sub(_as_no_list, template)
    maths = [range(*found.span()) for found in MATHS.finditer(template)]

    def value(blank: re.Match[str]) -> str:
        text, before = _text_for(blank, values, _FIGURES_TO_READ), template[: blank.start()]
        if text == blank[0]:
            return text
        is_in_maths = any(blank.start() in stretch for stretch in maths)
        is_an_argument = is_in_maths and _TEX_ARGUMENT.search(before)
        follows_a_sign = text.startswith("-") and _SIGN_BEFORE.search(before)
        if not is_an_argument and (follows_a_sign or _needs_brackets(text, blank)):
            text = f"({text})"
        if is_in_maths:
            text = text.replace("%", r"\%")  # which would begin a comment
        return f"{{{text}}}" if is_an_argument else text

    return _BRACES.sub(value, template)


def with_names(template: str, names: Collection[str]) -> str:
    """A text as it is shown for the whole class, with each name in place of its value."""

    def name(blank: re.Match[str]) -> str:
        if not any(word in names for word in _WORD.findall(blank[1])):
            return blank[0]
        inside = blank[1].strip()
        is_an_argument = _TEX_ARGUMENT.search(template[: blank.start()])
        text = inside if inside in names else f"({inside})"
        return f"{{{text}}}" if is_an_argument else text

    return _BRACES.sub(name, template)


def blanks_in(template: str, values: Values) -> dict[str, str]:
    """Each {{…}} of a template that holds a name, with what it becomes."""
    texts = {
        each[0]: _text_for(each, values, _FIGURES_TO_READ) for each in _BRACES.finditer(template)
    }
    return {blank: text for blank, text in texts.items() if text != blank}


def names_in(template: str) -> set[str]:
    """The words that a template has in double braces."""
    return {word for inside in _BRACES.findall(template) for word in _WORD.findall(inside)}


def bare_names(template: str, names: Collection[str]) -> list[str]:
    """The names that a template has outside double braces, and never inside them."""
    bare = set(_WORD.findall(_BRACES.sub(" ", template))) - names_in(template)
    return sorted(bare.intersection(names))


def lone_words(template: str) -> Iterator[str]:
    """Each word that is alone in double braces, and so is meant as a name."""
    return (inside.strip() for inside in _BRACES.findall(template) if inside.strip().isidentifier())


def _as_no_list(start: re.Match[str]) -> str:
    """The start of a line, such that no number in it can be the mark of a Markdown list."""
    template, at = start.string, start.end()
    if len(_FENCE.findall(template[:at])) % 2:
        return start[0]
    if any(found.start() < at < found.end() for found in MATHS.finditer(template)):
        return start[0] + "{}"  # which TeX shows as nothing
    return start[0] + "\\"


def _text_for(blank: re.Match[str], values: Values, figures: int) -> str:
    """What some braces become. Those that hold none of the names stay as they are."""
    inside = blank[1].strip()
    if inside in values:
        return values[inside].text
    if not values.keys() & _WORD.findall(inside):
        return blank[0]
    kinds: list[tuple[str, Kind]] = [
        (name, "symbol" if isinstance(choice.value, str) else "number")
        for name, choice in values.items()
    ]
    with located(blank[0]):
        formula = _formula(inside, tuple(kinds))
        value = formula.value({name: choice.value for name, choice in values.items()})
    if isinstance(value, str | bool):
        return written(value)
    if _only_adds_percentages(inside, values):
        return f"{as_typed(100 * value, figures)}%"
    return as_typed(value, figures)


def _only_adds_percentages(formula: str, values: Values) -> bool:
    """Whether a formula is like 1 - p, where p is 40%, and so should come out as 60%."""
    words = _WORD.findall(formula)
    are_percentages = all(word in values and values[word].text.endswith("%") for word in words)
    return are_percentages and bool(_SUM.fullmatch(formula))


@lru_cache(maxsize=1024)
def _formula(text: str, kinds: tuple[tuple[str, Kind], ...]) -> Formula:
    return Formula(text, dict(kinds))


def _needs_brackets(text: str, blank: re.Match[str]) -> bool:
    before, after = blank.string[: blank.start()], blank.string[blank.end() :]
    if re.fullmatch(r"-?\d+/\d+", text):
        return bool(_TIGHT_AFTER.match(after) or _TIGHT_BEFORE_A_FRACTION.search(before))
    is_negative = re.match(r"-[\d.]", text)
    return bool(is_negative and _TIGHT_AFTER.match(after) and not after.startswith("%"))
