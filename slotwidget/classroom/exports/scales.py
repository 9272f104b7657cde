"""The number that a student types on a site, which is the answer times some power of ten."""

from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from slotwidget.classroom.exercises.key import FIGURES, Key
from slotwidget.classroom.exports.bank import SolvedPart
from slotwidget.common.exact_numbers import magnitude
from slotwidget.common.formatting import count_text, rounded

HOW_TO_TYPE = (
    "Type a decimal number with at least three significant figures: this site cannot read "
    "fractions, sums or % signs. A whole-number answer must be exact, and a chance must not be "
    "rounded up to certainty."
)
TOO_LARGE = 10**14  # the sites compare floats, so past this they cannot tell whole numbers apart

_FIGURES_KEPT = 12  # of an answer that no short decimal spells
_STEP = 2  # between the powers in use: any finer, and a scale would tell the answer's size
_STEP_DOWN = 6
_LARGEST_SCALED = 10**9
_MOST_ZEROS = 6  # in a factor that is written out


class Span(NamedTuple):
    """The numbers within a tolerance of a centre."""

    centre: Fraction
    tolerance: Fraction = Fraction(0)

    @property
    def low(self) -> Fraction:
        return self.centre - self.tolerance

    @property
    def high(self) -> Fraction:
        return self.centre + self.tolerance


class Scale(NamedTuple):
    power: int

    @property
    def factor(self) -> Fraction:
        return Fraction(10) ** self.power

    def span(self, key: Key) -> Span:
        """What a key accepts, as it is typed. It may reach past certainty: see `reaches_one`."""
        if self.power < 0:  # too long to type in full, even if it is whole
            centre = _shortened(Fraction(key.value) * self.factor)
            return Span(centre, Fraction(10) ** (magnitude(centre) + 1 - FIGURES))
        centre = Fraction(round(key.value)) if key.is_whole else _shortened(Fraction(key.value))
        if key.is_uncertain:
            centre = min(centre, 1 - Fraction(1, 10**_FIGURES_KEPT))
        return Span(centre * self.factor, _shortened(key.tolerance) * self.factor)

    def reaches_one(self, key: Key) -> bool:
        """Whether a chance's span takes in certainty, which the key itself refuses."""
        return key.is_uncertain and self.span(key).high >= self.factor

    def instruction_html(self, key: Key) -> str:
        """What to do to the answer before typing it, or "" if nothing."""
        if self.power == 0:
            return ""
        size = abs(self.power)
        factor = count_text(10**size) if size <= _MOST_ZEROS else f"10<sup>{size}</sup>"
        if self.power < 0:
            words = f"Divide the answer by {factor}, and type that to three significant figures."
        elif self.power == 2 and key.is_a_chance:
            words = "Give the answer as a percentage, without the % sign."
        else:
            words = f"Multiply the answer by {factor}, and type that."
        return f"<p><strong>{words}</strong></p>"

    def reminder_html(self, key: Key) -> str:
        """The end of the working, which is itself never scaled."""
        if self.power == 0:
            return ""
        return f"<p>In the form that was asked for, that is {self.shown(key)}.</p>"

    def shown(self, key: Key) -> str:
        return rounded(self.span(key).centre, figures=6)


def scales_for(versions: Iterable[SolvedPart], smallest: Fraction) -> list[Scale]:
    """A scale for each version of a part, so that no answer but 0 is typed as under `smallest`.

    They share one wherever they can, so that it tells a student nothing of their own answer.
    """
    sizes = [_size(part.answer) for part in versions]
    shared = max(_scale_up(size, smallest) for size in sizes)
    scales = []
    for size in sizes:
        if size >= TOO_LARGE:
            scales.append(Scale(-(magnitude(size) // _STEP_DOWN) * _STEP_DOWN))
        elif size * shared.factor >= _LARGEST_SCALED:
            scales.append(_scale_up(size, smallest))
        else:
            scales.append(shared)
    return scales


def plain_number(number: Fraction) -> str:
    """A terminating decimal as a site reads it: no exponent, no commas, and a hyphen for minus."""
    every_figure = Context(prec=len(str(number.numerator)) + number.denominator.bit_length())
    return format(every_figure.divide(Decimal(number.numerator), number.denominator), "f")


def _size(answer: Key | bool) -> Fraction:
    if isinstance(answer, bool) or abs(Fraction(answer.value)) <= answer.noise:
        return Fraction(0)
    return abs(Fraction(answer.value))


def _scale_up(size: Fraction, smallest: Fraction) -> Scale:
    power = 0
    while 0 < size * 10**power < smallest:
        power += _STEP
    return Scale(power)


def _shortened(number: Fraction) -> Fraction:
    return round(number, _FIGURES_KEPT - 1 - magnitude(number))
