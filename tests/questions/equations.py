"""Holds each equation in some working to what a calculator gives for it, as it is printed."""

import math
import re
from decimal import Decimal
from fractions import Fraction

_DIGITS = r"\d+(?:,\d{3})*"
_DECIMAL = rf"{_DIGITS}(?:\.\d+)?(?:e−?\d+)?"
_NUMBER = rf"(?:(?:C|nPr)\(\d+, \d+\)|\d+!|{_DECIMAL}(?:/{_DIGITS})?)"
_OPERAND = rf"(?:[(−√]|exp\()*{_NUMBER}\)*"
_EQUATION = re.compile(
    rf"(?:^|: |is |gives? |= )({_OPERAND}(?:(?: [-+−×÷] |\^){_OPERAND})*) ([=≈]) "
    rf"(?=(−?{_NUMBER})(?:\.?$|[.,] | [=≈a-z]))"
)


def square_root(number):
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return root if root**2 == number else math.sqrt(number)


def calculated(text):
    def exactly(match):
        numbers = [*map(int, re.findall(r"\d+", match[0]))]
        if match[0].startswith("C"):
            return f"Fraction({math.comb(*numbers)})"
        if match[0].startswith("nPr") or match[0].endswith("!"):
            return f"Fraction({math.perm(*numbers)})"
        return f"(Fraction('{match[0].replace(',', '').replace('−', '-')}'))"

    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "^": "**", "√": "sqrt"})
    python = re.sub(_NUMBER, exactly, text).translate(signs)
    return eval(python, {"Fraction": Fraction, "sqrt": square_root, "exp": math.exp})


def check_working(working):
    """Returns how many equations it checked."""
    found = [(line, *each) for line in working.splitlines() for each in _EQUATION.findall(line)]
    for line, left, sign, right in found:
        got, printed = calculated(left), calculated(right)
        if sign == "=":
            assert got == printed, line
        else:  # to the last figure that is printed, and to four at least
            digits = Decimal(right.replace(",", "").replace("−", "-"))
            last_place = min(digits.as_tuple().exponent, digits.adjusted() - 3)
            assert abs(got - printed) <= 0.5001 * 10.0**last_place + 1e-14 * (not printed), line
    return len(found)
