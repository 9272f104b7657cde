"""The numbers that count as the right answer."""

import math
from dataclasses import dataclass
from fractions import Fraction

from slotwidget.common.exact_numbers import Number
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import Measure, joined, measures

FIGURES = 3


@dataclass(frozen=True)
class Key:
    """A value with its tolerance. A whole number must be exact, and any other good to 3 figures."""

    value: Number
    noise: float = 0.0  # how far the value itself may be off, if it came from floats
    is_a_chance: bool = False
    is_uncertain: bool = False  # whether it is a chance that is below 1, however little

    @property
    def is_whole(self) -> bool:
        """Whether it is whole. A float that is so but for rounding, such as an SD of 2, is."""
        if self.is_uncertain and self.value:
            return False
        if isinstance(self.value, float):
            return math.isclose(self.value, round(self.value), rel_tol=1e-12)
        return self.value % 1 == 0

    @property
    def figures(self) -> int:
        """The number of significant figures that an answer needs."""
        return len(str(abs(round(self.value)))) if self.is_whole else FIGURES

    @property
    def tolerance(self) -> Fraction:
        if self.is_whole:
            return Fraction(0 if self.value else self.noise)
        # A chance that floats have rounded up to 1 is given to the figures of 0.999.
        size = Fraction(999, 1000) if self.is_uncertain and self.value >= 1 else self.value
        return max(unit_of_last_figure(Fraction(size), FIGURES), Fraction(self.noise))

    def accepts(self, number: Fraction) -> bool:
        if self.is_uncertain and not 0 <= number < 1:
            return False
        centre = round(self.value) if self.is_whole else Fraction(self.value)
        return abs(number - centre) <= self.tolerance

    def rounds_to(self, number: Fraction, figures: int) -> bool:
        """Whether a number is this value rounded, or cut, to so many figures."""
        value = Fraction(self.value)
        if not (value and number):
            return False
        unit = unit_of_last_figure(value, figures)
        rounded = (round(value / unit), math.floor(value / unit + Fraction(1, 2)))
        # Cut to one figure, as 1 is for 1.99, it is not close.
        return number / unit in rounded or (figures > 1 and number / unit == int(value / unit))


def key_of(solution: Solution) -> Key:
    solver, term, value = solution.solver, solution.term, solution.single_value
    noise = solver.noise_in(term)
    if isinstance(term, Measure) and term.name == "P":
        # A float can be 1 by rounding, but the chance of the opposite still shows.
        opposite = joined("not", term.subjects[0])
        is_uncertain = value < 1 or (bool(noise) and solver.chance(opposite, term.given) > 0)
        return Key(value, noise, is_a_chance=True, is_uncertain=is_uncertain)
    is_made_of_chances = {measure.name for measure in measures(term)} == {"P"}
    return Key(value, noise, is_uncertain=is_made_of_chances and 0 < value < 1)


def unit_of_last_figure(value: Fraction, figures: int) -> Fraction:
    """One unit of a number's last figure, when it is given to so many."""
    first = Fraction(10) ** (len(str(abs(value.numerator))) - len(str(value.denominator)))
    if abs(value) < first:
        first /= 10
    return first / Fraction(10) ** (figures - 1)
