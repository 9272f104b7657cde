"""The operations of the language, in exact numbers. Questions and typed answers share them."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number, simplest
from slotwidget.questions.polynomial import Polynomial, Quantity
from slotwidget.questions.space import Cell, Missing

MOST_BITS = 2 * budgets.EXACT_BITS  # Python will not print a longer number
HIGHEST_POWER = 10_000
TOO_LONG = "This makes a number with too many digits. Use smaller ones."
DIVIDES_BY_ZERO = "This can divide by 0. Rule that out with a condition, after a |."

_MOST_BITS_COUNTED = 200_000
_LARGEST_PRIME = 10**10
_FLOAT_NOISE = 1e-14
_FLOAT_FIGURES = 9


class NoValueError(Exception):
    """An operation has no value, as 1/0 has none. That matters only if the value is needed."""


class Function(NamedTuple):
    """A function of numbers, which is typed with its arguments in brackets."""

    apply: Callable[..., Quantity]
    example: str
    phrase: str  # in English, with a {} for each argument
    formula: str  # in a line of working

    @property
    def arity(self) -> int:
        return self.formula.count("{}")


def calculate(sign: str, operands: Sequence[Cell], most_bits: int = MOST_BITS) -> Cell:
    """The value of one operation. Raises OverflowError if it has more than so many bits."""
    if sign in RELATIONS:
        return RELATIONS[sign](*_comparable(*operands))
    if sign in _NEED_NUMBERS:
        for operand in operands:
            if isinstance(operand, Polynomial):
                raise operand.unsettled(f"it takes {sign} of a variable that cannot be listed")
    if sign == "^":
        _check_power(*operands, most_bits=most_bits)
    value = OPERATIONS[sign](*operands)
    if bits_in(value) > most_bits:
        raise OverflowError
    if isinstance(value, float) and sign in ("+", "-") and isinstance(operands[0], Number):
        return without_noise(value, size=abs(float(operands[0])))
    return value


def without_noise(total: float, size: float) -> float:
    """A sum of floats of some size, or 0 if they cancel but for their rounding."""
    return 0.0 if abs(total) <= _FLOAT_NOISE * size else total


def bits_in(value: Cell) -> float:
    """The length of an exact number. Anything else has none, unless it has overflowed."""
    if isinstance(value, int | Fraction):
        return max(abs(value.numerator), value.denominator).bit_length()
    if isinstance(value, float) and not math.isfinite(value):
        return math.inf
    return 0


def _comparable(*sides: Cell) -> tuple[Cell, Cell]:
    """Two plain values that compare as the two sides do."""
    left, right = sides
    if isinstance(left, str | Missing) or isinstance(right, str | Missing):
        return left, right
    if isinstance(left, Polynomial) or isinstance(right, Polynomial):
        difference = left - right
        return difference.sign() if isinstance(difference, Polynomial) else difference, 0
    if isinstance(left, float) or isinstance(right, float):
        left, right = Fraction(left), Fraction(right)
        if abs(left - right) * 10**_FLOAT_FIGURES <= abs(left):  # they differ only by rounding
            return 0, 0
    return left, right


def _divide(top: Quantity, bottom: Quantity) -> Quantity:
    if isinstance(bottom, Polynomial):
        raise bottom.unsettled("it divides by a wait, or by a variable that cannot be listed")
    if not bottom:
        raise NoValueError(DIVIDES_BY_ZERO)
    reciprocal = 1 / bottom if isinstance(bottom, float) else 1 / Fraction(bottom)
    quotient = top * reciprocal
    return simplest(quotient) if isinstance(quotient, Fraction) else quotient


def _check_power(*operands: Cell, most_bits: int) -> None:
    """Refuse a power that would take too long to work out, before it is."""
    base, exponent = operands
    if isinstance(exponent, str | Polynomial | Missing):
        return
    size = max(exponent, -exponent)
    if size > HIGHEST_POWER:
        raise NoValueError(f"A power can be at most {HIGHEST_POWER:,}.")
    if exponent % 1 == 0 and (bits_in(base) - 1) * size > most_bits:
        raise NoValueError(TOO_LONG)


def _power(base: Quantity, exponent: Quantity) -> Quantity:
    unlisted = "it takes such a power of a wait, or of a variable that cannot be listed"
    if isinstance(exponent, Polynomial):
        raise exponent.unsettled(unlisted)
    if isinstance(base, Polynomial):
        if exponent < 0 or exponent % 1:
            raise base.unsettled(unlisted)
        product: Quantity = 1
        for _ in range(int(exponent)):
            product *= base
        return product
    if exponent % 1:
        if base < 0 or (base == 0 and exponent < 0):
            raise NoValueError("This can take a root of a negative number, or divide by 0.")
        return math.pow(base, exponent)
    whole_power: Number = base ** abs(int(exponent))
    return _divide(1, whole_power) if exponent < 0 else whole_power


def _larger(one: Quantity, other: Quantity) -> Quantity:
    return one if calculate(">=", (one, other)) else other


def _smaller(one: Quantity, other: Quantity) -> Quantity:
    return one if calculate("<=", (one, other)) else other


def _size(number: Quantity) -> Quantity:
    return _larger(number, -number)


def _remainder(number: Number, modulus: Number) -> Number:
    if not modulus:
        raise NoValueError(DIVIDES_BY_ZERO)
    return number % modulus


def _is_prime(number: Number) -> bool:
    if number < 2 or number % 1:
        return False
    if number > _LARGEST_PRIME:
        raise NoValueError(f"Only numbers up to {_LARGEST_PRIME:,} can be tested for being prime.")
    return all(number % factor for factor in range(2, math.isqrt(int(number)) + 1))


def _square_root(number: Number) -> Number:
    if number < 0:
        raise NoValueError("This can take the root of a negative number.")
    if not isinstance(number, float):
        root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
        if root * root == number:
            return simplest(root)
    return math.sqrt(number)


def _logarithm(number: Number) -> Number:
    if number <= 0:
        raise NoValueError("This can take the logarithm of 0, or of a negative number.")
    top, bottom = number.as_integer_ratio()  # which may be too large for floats
    if top.bit_length() < 1000 and bottom.bit_length() < 1000:
        return math.log(number)
    return math.log(top) - math.log(bottom)


def _area_to_the_left(z: Number) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2  # erf would lose a far tail's digits


def _factorial(number: Number) -> int:
    return _permutations(number, number)


def _permutations(things: Number, chosen: Number) -> int:
    n, k = _counts(things, chosen)
    if k <= n and k * n.bit_length() > _MOST_BITS_COUNTED:
        raise NoValueError(TOO_LONG)
    return math.perm(n, k)


def _combinations(things: Number, chosen: Number) -> int:
    n, k = _counts(things, chosen)
    if min(k, n - k) * n.bit_length() > _MOST_BITS_COUNTED:
        raise NoValueError(TOO_LONG)
    return math.comb(n, k)


def _counts(*numbers: Number) -> list[int]:
    if any(number < 0 or number % 1 for number in numbers):
        raise NoValueError("Counting needs whole numbers, 0 or more.")
    return [int(number) for number in numbers]


RELATIONS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FUNCTIONS = {
    "sqrt": Function(_square_root, "sqrt(2)", "the square root of {}", "√({})"),
    "exp": Function(math.exp, "exp(-2)", "e to the power {}", "exp({})"),
    "ln": Function(_logarithm, "ln(2)", "the natural logarithm of {}", "ln({})"),
    "Phi": Function(_area_to_the_left, "Phi(1.96)", "the normal area to the left of {}", "Φ({})"),
    "abs": Function(_size, "abs(-2)", "the absolute value of {}", "abs({})"),
    "factorial": Function(_factorial, "5!", "{} factorial", "({})!"),
    "C": Function(_combinations, "C(52, 5)", "{} choose {}", "C({}, {})"),
    "nPr": Function(
        _permutations, "nPr(52, 5)", "the number of arrangements of {1} from {0}", "nPr({}, {})"
    ),
}
NUMBER_TESTS: dict[str, Callable[[Number], bool]] = {
    "even": lambda number: number % 2 == 0,
    "odd": lambda number: number % 2 == 1,
    "prime": _is_prime,
}
# On whole numbers, truths and labels these need no checks, so a column can take them at speed.
SAFE_OPERATIONS: dict[str, Callable[..., Cell]] = {
    "+": operator.add,
    "-": operator.sub,
    "negative": operator.neg,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    **RELATIONS,
}
OPERATIONS: dict[str, Callable[..., Cell]] = {
    **SAFE_OPERATIONS,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "mod": _remainder,
    "max": _larger,
    "min": _smaller,
    **NUMBER_TESTS,
    **{name: function.apply for name, function in FUNCTIONS.items()},
}
_NEED_NUMBERS = {*FUNCTIONS, *NUMBER_TESTS, "mod"} - {"abs"}
