"""The ways in which files spell numbers and dates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import LiteralString

from armine_sql.templates import Sql, literal, sql


@dataclass(frozen=True)
class Spelling:
    """One way to write values of a type. Its pattern means the same to Python and to DuckDB."""

    type: LiteralString
    pattern: str
    standard: LiteralString = "{text}"  # turns it into something that casts to the type
    decimal: str | None = None  # the decimal mark that it assumes
    quick: LiteralString | None = None  # a cheap test that a plain cast is right

    def fits(self, cells: Iterable[str]) -> bool:
        return all(map(re.compile(self.pattern).fullmatch, cells))

    def value(self, text: Sql) -> Sql:
        """The value, or NULL if the text is not spelled this way."""
        return sql(
            "CASE WHEN regexp_full_match({text}, {pattern}) THEN {value} END",
            text=text,
            pattern=literal(self.pattern),
            value=self.cast(sql(self.standard, text=text)),
        )

    def quick_value(self, raw: Sql, cast: Sql, tidy: Sql) -> Sql:
        """The same, but a row whose plain `cast` is seen to be right is spared the pattern."""
        if self.quick is None:
            return self.value(tidy)
        test = sql(self.quick, text=raw, value=cast)
        return sql(
            "CASE WHEN {test} THEN {cast} ELSE {slow} END",
            test=test,
            cast=cast,
            slow=self.value(tidy),
        )

    def cast(self, text: Sql) -> Sql:
        return sql("TRY_CAST({text} AS {type})", text=text, type=sql(self.type))


def _amount(point: str, groups: str) -> str:
    """A number that may have grouped digits, and a currency sign on either side."""
    whole = f"(0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}([{groups} \u202f'][0-9]{{3}})+)"
    return f"[-+]?([$€£¥₹] ?-?)?{whole}([{point}][0-9]+)?( ?[$€£¥₹])?"


_ROUND_TRIP: LiteralString = "{value}::VARCHAR = {text}"
# Cheaper still: a number with as many digits as its text has characters, unless as in 1e2.
_PLAIN_INTEGER: LiteralString = (
    "{value} >= [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000][strlen({text})]"
    " AND {text} >= '1' AND {value} % 10 <> 0 OR " + _ROUND_TRIP
)
_PLAIN_DECIMAL: LiteralString = (
    "({text} BETWEEN '1' AND ':' OR prefix({text}, '0.')) AND strlen({text}) < 16"
    " AND NOT contains({text}, '_') AND isfinite({value})"
)
_DIGITS_AND_POINT: LiteralString = "regexp_replace({text}, '[^-0-9.]', '', 'g')"
_DIGITS_AND_COMMA: LiteralString = "replace(regexp_replace({text}, '[^-0-9,]', '', 'g'), ',', '.')"
_DAY_FIRST: LiteralString = r"regexp_replace({text}, '^(\d+).(\d+).(\d+)', '\3-\2-\1')"
_MONTH_FIRST: LiteralString = r"regexp_replace({text}, '^(\d+).(\d+).(\d+)', '\3-\1-\2')"
_MONTH_NAME: LiteralString = "try_strptime(replace({text}, '-', ' '), '%d %b %Y')"

_DECIMAL = r"[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?"
_ISO_DATE = "[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}"
_LOCAL_DATE = "[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
_TIME = r"([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?)?"

# No two texts give one value: 007 and +7 fit neither. pandas saves 7.0 if a value is missing.
WHOLE_NUMBERS = (
    Spelling("BIGINT", "0|-?[1-9][0-9]{0,18}", quick=_PLAIN_INTEGER),
    Spelling("BIGINT", r"(0|-?[1-9][0-9]{0,14})\.0"),
)
NUMBERS = (
    WHOLE_NUMBERS[0],
    Spelling("DOUBLE", _DECIMAL, decimal=".", quick=_PLAIN_DECIMAL),
    Spelling("DOUBLE", _amount(".", ","), _DIGITS_AND_POINT, "."),
    Spelling("DOUBLE", _amount(",", "."), _DIGITS_AND_COMMA, ","),
)
DATES = (
    Spelling("DATE", _ISO_DATE, quick=_ROUND_TRIP),
    Spelling("TIMESTAMP", _ISO_DATE + _TIME, quick=_ROUND_TRIP),
    Spelling("DATE", _LOCAL_DATE, _DAY_FIRST),
    Spelling("DATE", _LOCAL_DATE, _MONTH_FIRST),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, _DAY_FIRST),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, _MONTH_FIRST),
    Spelling("DATE", "[0-9]{1,2}[- ][A-Za-z]{3}[- ][0-9]{4}", _MONTH_NAME),
)
# Pairs that can read one text as two values: 1,234 and 01/02/2024.
RIVALS = {NUMBERS[2]: NUMBERS[3], DATES[2]: DATES[3], DATES[4]: DATES[5]}


def not_numbers(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not any(way.fits([cell]) for way in NUMBERS)]


def is_numeric(column_type: str) -> bool:
    return bool(re.fullmatch(r"U?[A-Z]+INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*\)", column_type))
