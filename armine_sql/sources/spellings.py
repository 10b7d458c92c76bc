"""The ways in which files spell numbers and dates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Spelling:
    """One way to write values of a type. `standard` and `quick` name blocks of types.sql."""

    type: str
    pattern: str  # means the same to Python and to DuckDB
    standard: str = "as_written"  # turns the text into something that casts to the type
    decimal: str | None = None  # the decimal mark that it assumes
    quick: str | None = None  # a cheap test that a plain cast is right

    def fits(self, cells: Iterable[str]) -> bool:
        return all(map(re.compile(self.pattern).fullmatch, cells))


def _amount(point: str, groups: str) -> str:
    """A number that may have grouped digits, and a currency sign on either side."""
    whole = f"(0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}([{groups} \u202f'][0-9]{{3}})+)"
    return f"[-+]?([$€£¥₹] ?-?)?{whole}([{point}][0-9]+)?( ?[$€£¥₹])?"


_DECIMAL = r"[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?"
_ISO_DATE = "[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}"
_LOCAL_DATE = "[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
_TIME = r"([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?)?"

# No two texts give one value: 007 and +7 fit neither. pandas saves 7.0 if a value is missing.
WHOLE_NUMBERS = (
    Spelling("BIGINT", "0|-?[1-9][0-9]{0,18}", quick="plain_integer"),
    Spelling("BIGINT", r"(0|-?[1-9][0-9]{0,14})\.0"),
)
NUMBERS = (
    WHOLE_NUMBERS[0],
    Spelling("DOUBLE", _DECIMAL, decimal=".", quick="plain_decimal"),
    Spelling("DOUBLE", _amount(".", ","), "digits_and_point", "."),
    Spelling("DOUBLE", _amount(",", "."), "digits_and_comma", ","),
)
DATES = (
    Spelling("DATE", _ISO_DATE, quick="round_trip"),
    Spelling("TIMESTAMP", _ISO_DATE + _TIME, quick="round_trip"),
    Spelling("DATE", _LOCAL_DATE, "day_first"),
    Spelling("DATE", _LOCAL_DATE, "month_first"),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, "day_first"),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, "month_first"),
    Spelling("DATE", "[0-9]{1,2}[- ][A-Za-z]{3}[- ][0-9]{4}", "month_name"),
)
# Pairs that can read one text as two values: 1,234 and 01/02/2024.
RIVALS = {NUMBERS[2]: NUMBERS[3], DATES[2]: DATES[3], DATES[4]: DATES[5]}
