"""Weka's ARFF, dense or sparse, as the rows of a wide table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import zip_longest

from armine_sql.errors import SourceError
from armine_sql.sources.files.text import TextFile, tidy
from armine_sql.sources.source import excerpt

MISSING = ""  # stands for an unquoted ?, since a quoted one is a value

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%'"]+|['"]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@dataclass(frozen=True)
class _Attribute:
    name: str
    values: frozenset[str] | None  # None unless it is nominal
    zero: str  # what a sparse row means by leaving it out
    is_numeric: bool = False


def arff_rows(text: TextFile) -> Iterator[list[str]]:
    """The attributes' names, and then each instance."""
    attributes: list[_Attribute] = []
    in_data = False
    for number, line in enumerate(text.lines(), 1):
        try:
            tokens = [token for token in _TOKEN.findall(line) if not token.startswith("%")]
            if "'" in tokens or '"' in tokens:
                raise ValueError("a quote is never closed")
            if tokens and in_data:
                yield _instance(tokens, attributes)
            elif tokens and tokens[0].lower() == "@data" and attributes:
                in_data = True
                yield [attribute.name for attribute in attributes]
            elif tokens and tokens[0].lower() != "@relation":
                attributes.append(_attribute(tokens))
        except ValueError as error:
            raise text.fault(number, line, f"{error}. Mend the line.") from None
    if not in_data:
        raise SourceError(f"{text.name} has no @data line, so it may be cut short. Check its end.")


def _value(token: str) -> str:
    if token == "?":
        return MISSING
    if token[0] in "'\"":
        token = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
    return tidy(token)


def _attribute(tokens: list[str]) -> _Attribute:
    if tokens[0].lower() != "@attribute" or len(tokens) < 3:
        raise ValueError("expected @attribute NAME TYPE")
    name, kind = _value(tokens[1]), tokens[2].lower()
    if kind == "{" and tokens[-1] == "}":
        values = [_value(token) for token in tokens[3:-1]]
        return _Attribute(name, frozenset([*values, MISSING]), values[0] if values else MISSING)
    if kind in ("numeric", "real", "integer"):
        return _Attribute(name, None, "0", is_numeric=True)
    if kind in ("string", "date"):
        return _Attribute(name, None, MISSING)
    raise ValueError(f"{name} must be nominal, numeric, a string or a date")


def _instance(tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    sparse = tokens[0] == "{" and tokens[-1] == "}"
    inner = tokens[1:-1] if sparse else tokens
    if "{" in inner:
        raise ValueError("instances with weights cannot be mined")
    values = [attribute.zero for attribute in attributes] if sparse else list(map(_value, inner))
    for index, token in zip_longest(inner[::2], inner[1::2]) if sparse else ():
        if not (token and index.isdecimal() and int(index) < len(values)):
            raise ValueError(f"{excerpt(index)} is not the index of an attribute, before a value")
        values[int(index)] = _value(token)
    if len(values) != len(attributes):
        raise ValueError(f"{len(values)} values stand for {len(attributes)} attributes")
    return list(map(_checked, values, attributes))


def _checked(value: str, attribute: _Attribute) -> str:
    """A number is spelled in one way, so that 1 and 1.0 are one item."""
    if attribute.values is not None and value not in attribute.values:
        raise ValueError(f"{excerpt(value)} is not a declared value of {attribute.name}")
    try:
        return f"{Decimal(value).normalize() + 0:f}" if attribute.is_numeric and value else value
    except InvalidOperation:
        raise ValueError(f"{excerpt(value)} is no number, as {attribute.name} is") from None
