"""An answer as a student types it: 1/6, 1 in 6, 0,167, 16.7%, (1/2)(1/3), 10 chips, yes.

It is respelt in the language of questions, whose grammar and arithmetic then work it out. Text
that could mean two things is refused, or else both meanings are given.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import written
from slotwidget.common.nouns import plural
from slotwidget.questions.arithmetic import DIVIDES_BY_ZERO
from slotwidget.questions.arithmetic_reader import read_arithmetic
from slotwidget.questions.evaluation import value_of_arithmetic
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.terms import Constant, Term, rewritten

LONGEST = 200

_MOST_BITS = 20_000  # more than in a question, since only the result's first figures matter
_HOW = "Type a number, such as 1/6, 0.167 or 16.7%."
_YES, _NO = ("true", "t", "yes", "y"), ("false", "f", "no", "n")
_NOUNS = (
    *("pull", "spin", "roll", "throw", "toss", "flip", "draw", "card", "ball"),
    *("try", "trial", "time", "turn", "game", "way", "win", "point"),
)

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SIGNS = str.maketrans("−–—‐‒⁄∕[]{}", "-----//()()")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_PLAIN_DECIMAL = re.compile(r"[-+]?(\d*)\.?(\d*)(?:e([-+]?\d+))?(%?)")
_BARE_NUMBER = re.compile(r"[0-9]{1,30}(\.[0-9]{1,30}|/[1-9][0-9]{0,29})?")
_PRECISION_NOTE = re.compile(
    r",? ?\(?(to |correct to )?(?<![\d.,/])\d+ ?(s\.? ?f|sig\.? ?figs?|d\.? ?p|significant figures?"
    r"|decimal places?)\.?\)?$"
)
_EQUALS = re.compile(r"(?<![<>])(?<![^\d)]!)(?<!^!)=|[≈~]")  # but not <=, nor != unless after 5!
_COMMA_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?![\d,])(?!(?<= \d{3})/)")
_POINT_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(\.\d{3})+(?![\d.])")
_TIGHT_DOT = re.compile(r"(?<=\d)·(?=\d)")
_RESPELLINGS = (
    (r"(?<![\d.])(\d+) (\d+/\d+)(?![\d.%])", r"(\1+\2)"),  # a mixed number
    (r"(\d+) ?(?:choose|c) ?(\d+)", r"c(\1;\2)"),
    (r"(\d+) ?p ?(\d+)", r"npr(\1;\2)"),
    (rf"√ ?({_NUMBER})", r"sqrt(\1)"),
    ("√", "sqrt"),
    (r"(?<![a-z])e ?\^", "exp(1)^"),
    (r"(?<![a-z])x(?![a-z])|[×·]", "*"),
    (" %", "%"),
    (r"\)%", ")*1%"),
    ("^(.+?)(?:in|out of|over)(.+)$", r"(\1)/(\2)"),
)
# Where two factors touch, as in 3(1/2) or 5!5!.
_TOUCHING = re.compile(r"(?<=[\d)!%]) ?(?=[a-z]*\()|(?<=[)!]) ?(?=[\d.])")
_UNSEEN_TIMES = "\0"


@dataclass(frozen=True)
class TypedNumber:
    """One meaning of what was typed."""

    value: Fraction
    # For a plain decimal or whole number, one unit of its last figure.
    last_place: Fraction | None = None
    # For a sum, how far off it may be if the decimals in it were rounded.
    carried_error: Fraction = Fraction(0)
    # What to ask, if this is an unusual meaning that cannot be assumed even when it is right.
    doubt: str = ""


def truth_in(typed: str) -> bool:
    word = typed.strip().strip(".!").casefold()
    if word not in (*_YES, *_NO):
        raise SlotError("Type yes or no.")
    return word in _YES


def numbers_in(typed: str, units: Iterable[str] = ()) -> list[Fraction]:
    """The numbers that some text may fairly stand for. 1,167 is two: its comma is either mark."""
    return [each.value for each in meanings_of(typed, units) if not each.doubt]


def meanings_of(typed: str, units: Iterable[str] = ()) -> list[TypedNumber]:
    """Each meaning of some text, the likeliest first. Text with none is refused."""
    if len(typed) > LONGEST:
        raise SlotError(f"An answer can have at most {LONGEST} characters.")
    *earlier, last = (_without_words(side, units) for side in _EQUALS.split(_plain_text(typed)))
    if not last:
        raise SlotError(_HOW)
    if restated := _restatement(last):
        return restated
    meanings = _meanings(last)
    for side in earlier:  # of a line such as "P(A) = 1/6 = 0.17"
        if not (first := _meanings_if_any(side)):
            continue
        if not _say_the_same(first, meanings):
            raise SlotError(
                f"The two sides differ: one is {written(first[0].value)}, and the other "
                f"{written(meanings[0].value)}. Type just your answer."
            )
        return _exact_first([*meanings, *first])
    return meanings


def _plain_text(typed: str) -> str:
    """The text in small letters and ordinary signs, less any note of its precision."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: "^" + run[0].translate(_SUPERSCRIPTS), typed)
    text = re.sub(r"(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = text.translate(_SIGNS).replace("**", "^").replace("⋅", "·")
    return _PRECISION_NOTE.sub("", re.sub("per ?cent", "%", text))


def _without_words(text: str, units: Iterable[str]) -> str:
    nouns = [*units, *_NOUNS, *map(plural, _NOUNS)]
    any_noun = "|".join(re.escape(noun.casefold()) for noun in nouns)
    text = re.sub(r"^(about|approx(\.|imately)?|roughly) ", "", text.strip()).rstrip(". ")
    if re.search("[$£]", text):  # which go with a decimal point, so that a comma marks thousands
        text = _COMMA_THOUSANDS.sub(_without_marks, text)
    return re.sub(rf"[$£€]|(?<![a-z])({any_noun})$", "", text).strip()


def _restatement(text: str) -> list[TypedNumber] | None:
    """The meanings of a number that is followed by another form of itself: 1/6 (0.167)."""
    match = re.fullmatch(r"([^()]+) \(([^()]+)\)", text)
    if not match or set(re.findall("[/%]", match[1])) == set(re.findall("[/%]", match[2])):
        return None
    first, second = _meanings_if_any(match[1]), _meanings_if_any(match[2])
    return _exact_first([*first, *second]) if _say_the_same(first, second) else None


def _say_the_same(these: list[TypedNumber], those: list[TypedNumber]) -> bool:
    for this in these:
        for that in those:
            rounding = max(this.last_place or 0, that.last_place or 0)
            allowed = min(rounding, abs(this.value) / 2) + this.carried_error + that.carried_error
            if abs(this.value - that.value) <= max(allowed, abs(this.value) / 100):
                return True
    return False


def _exact_first(meanings: list[TypedNumber]) -> list[TypedNumber]:
    return sorted(meanings, key=lambda each: (bool(each.doubt), each.last_place or 0))


def _meanings_if_any(text: str) -> list[TypedNumber]:
    with suppress(SlotError):
        return _meanings(text)
    return []


def _meanings(text: str) -> list[TypedNumber]:
    meanings, refusals = [], []
    for spelling, doubt in _spellings(text).items():
        try:
            meanings.append(replace(_worked_out(spelling), doubt=doubt))
        except SlotError as refusal:
            refusals.append(refusal)
    if all(meaning.doubt for meaning in meanings):
        raise SlotError(meanings[0].doubt) if meanings else refusals[0]
    return meanings


def _spellings(text: str) -> dict[str, str]:
    """Each way to take the commas, points and raised dots in some text, with any doubt about it."""
    text = re.sub(r"(?<![a-z])(c|p|ncr|npr) ?\((\d+), ?(\d+)\)", r"\1(\2;\3)", text)
    text = re.sub(r"(?<![a-z])p(?=\(\d+;)", "npr", text)
    text = re.sub(r"(?<![\d.])0·(?=\d)", "0.", text)
    as_a_point, as_times = _TIGHT_DOT.sub(".", text), _TIGHT_DOT.sub("*", text)
    is_one_number = re.fullmatch(r"-?\d+·\d+ ?%?", text)
    usual, other = (as_a_point, as_times) if is_one_number else (as_times, as_a_point)
    spellings = {
        _COMMA_THOUSANDS.sub(_without_marks, usual): "",
        usual: "",
    }
    spellings.setdefault(other, "Is that dot a decimal point, or times? Type . or * instead.")
    spellings.setdefault(
        _POINT_THOUSANDS.sub(_without_marks, usual),
        "Is that point a decimal point? If it marks thousands, leave it out.",
    )
    return {spelling.replace(",", "."): doubt for spelling, doubt in spellings.items()}


def _without_marks(match: re.Match[str]) -> str:
    return re.sub("[,. ]", "", match[0])


def _worked_out(text: str) -> TypedNumber:
    if _BARE_NUMBER.fullmatch(text):  # as most answers are, and they need no parser
        return TypedNumber(Fraction(text), _last_place(text))
    text = _in_the_language(text)
    try:
        term = read_arithmetic(text)
    except SlotError:
        raise SlotError(f"That cannot be read as a number. {_HOW}") from None
    try:
        value = _value(term)
    except QuestionError as error:
        if error.problem == DIVIDES_BY_ZERO:
            raise SlotError("That divides by 0.") from None
        raise SlotError(
            "That sum is too large, or has no value. Work it out and type the result."
        ) from None
    if last_place := _last_place(text):
        return TypedNumber(value, last_place)
    return TypedNumber(value, carried_error=_carried_error(term, value))


def _in_the_language(text: str) -> str:
    if re.search(r"[x×*] ?10-\d", text):
        raise SlotError("Is that a power of ten? Type it with a ^, as in 2 x 10^-3.")
    if "?" in text or ";" in re.sub(r"\(\d+;\d+\)", "", text):
        raise SlotError(f"That cannot be read as a number. {_HOW}")
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    text = _TOUCHING.sub(_UNSEEN_TIMES, text)
    if re.search(r"[^ ]/|/[^ ]", text):  # beside a tight 1/6, a slash with spaces is a ÷
        text = text.replace(" / ", " ÷ ")
    return _with_divisors_bracketed(text).replace(_UNSEEN_TIMES, "*").replace(";", ",")


def _with_divisors_bracketed(text: str) -> str:
    """1/6 ÷ 1/2 as 1/6 ÷ (1/2). Textbooks disagree on 1/6(5), so that is refused."""
    for sign in reversed([at for at, letter in enumerate(text) if letter in "÷/"]):
        end = _end_of_divisor(text, sign + 1)
        divisor = text[sign + 1 : end]
        if _UNSEEN_TIMES in _outside_brackets(divisor):
            raise SlotError("It is unclear how much of that is below the line. Add brackets.")
        if text[sign] == "÷":
            text = f"{text[:sign]}÷({divisor}){text[end:]}"
    return text


def _end_of_divisor(text: str, start: int) -> int:
    """The place of the next +, −, × or ÷ outside brackets, or else of the enclosing one's end."""
    depth = 0
    for at in range(start, len(text)):
        letter, before = text[at], text[start:at].rstrip()[-1:]
        if letter == "(":
            depth += 1
        elif letter == ")":
            depth -= 1
        is_a_sign = letter in "+-" and before in ("", "^", "e")  # of a number, and no operator
        if depth < 0 or (depth == 0 and letter in "+-*÷;" and not is_a_sign):
            return at
    return len(text)


def _outside_brackets(text: str) -> str:
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def _value(term: Term) -> Fraction:
    return Fraction(value_of_arithmetic(term, _MOST_BITS))


def _last_place(text: str) -> Fraction | None:
    """One unit of the last figure of a plain decimal or whole number."""
    match = _PLAIN_DECIMAL.fullmatch(text.strip("() "))
    if not match:
        return None
    _, decimals, power, percent = match.groups()
    unit = Fraction(10) ** (int(power or 0) - len(decimals))
    return unit / 100 if percent else unit


def _carried_error(term: Term, value: Fraction) -> Fraction:
    """The most that a sum changes if each decimal in it moves by half of its last place."""
    error = Fraction(0)
    for number in dict.fromkeys(each for each in term.walk() if isinstance(each, Constant)):
        unit = _last_place(str(number.span))
        # With one figure, as 0.5 has, it is far likelier to be exact than to have been rounded.
        if unit is None or unit >= 1 or isinstance(number.value, str):
            continue
        if -10 * unit < number.value < 10 * unit:
            continue
        moved = replace(number, value=number.value + unit / 2)
        with suppress(QuestionError):
            error += abs(_value(_substituted(term, number, moved)) - value)
    return error


def _substituted(term: Term, old: Term, new: Term) -> Term:
    return rewritten(term, lambda each: new if each == old else each)
