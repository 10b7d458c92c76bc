"""Read minsup and minconf as exact numbers, so that no comparison depends on rounding."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real

from armine_sql.errors import OptionError

_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?)\s*(%?)", re.I | re.A)
# A count times a denominator must fit the engines' widest integers.
_LARGEST_DENOMINATOR = 10**22
LARGEST_COUNT = 10**18


def parse_minsup(value: object) -> int | Fraction:
    """A whole number is a count of baskets; any other is a share of them."""
    number = _exact("minsup", value)
    if not 0 < number <= (LARGEST_COUNT if isinstance(number, int) else 1):
        raise OptionError(
            f"--minsup {value} is out of range. Give a count of baskets, such as 3, "
            "or a share above 0 and up to 1, such as 0.02 or 2%."
        )
    return number


def parse_minconf(value: object) -> Fraction:
    number = _exact("minconf", value)
    if not 0 <= number <= 1:
        raise OptionError(
            f"--minconf {value} is out of range. Give a share from 0 to 1, such as 0.6 or 60%."
        )
    return Fraction(number)


def _exact(option: str, value: object) -> int | Fraction:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(value)
    elif match := _NUMBER.fullmatch(str(value).strip()):
        digits, percent = match.groups()
        if digits.lstrip("+-").isdigit() and not percent and not isinstance(value, Decimal):
            return int(digits)
        number = Fraction(digits) / (100 if percent else 1)
        if isinstance(value, Real):
            number = _intended(number)
    else:
        raise OptionError(f"--{option} {value!r} is not a number. Write it like 0.02 or 2%.")
    if number.denominator > _LARGEST_DENOMINATOR:
        raise OptionError(f"--{option} {value} has over 22 decimal places. Round it.")
    return number


def _intended(number: Fraction) -> Fraction:
    """The simple ratio that a float stands for: 5 / 7 is five sevenths, not a hair more."""
    simple = number.limit_denominator(10**7)
    return simple if float(simple) == float(number) else number
