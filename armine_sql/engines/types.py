"""What kind of values a type holds, by the name that `Engine.columns` gives it on any engine."""

import re

_INTEGER = r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|VARINT|BIGNUM"
_FLOATING = r"FLOAT|REAL|DOUBLE( PRECISION)?"
_DECIMAL = r"(DECIMAL|NUMERIC)(\([\d, ]+\))?"
_TEXT = r"(VARCHAR|TEXT|STRING|CHAR)(\(\d+\))?( COLLATE .*)?"
_LIST = re.compile(r"(.*)\[\d*\]", re.DOTALL)


def is_integer(type_name: str) -> bool:
    return _matches(_INTEGER, type_name)


def is_floating(type_name: str) -> bool:
    return _matches(_FLOATING, type_name)


def is_numeric(type_name: str) -> bool:
    return _matches(f"{_INTEGER}|{_FLOATING}|{_DECIMAL}", type_name)


def is_text(type_name: str) -> bool:
    return _matches(_TEXT, type_name) and not is_list(type_name)


def is_enum(type_name: str) -> bool:
    return type_name.upper().startswith("ENUM") and not is_list(type_name)


def is_list(type_name: str) -> bool:
    return element_type(type_name) is not None


def is_nested(type_name: str) -> bool:
    """A list, a record or a map."""
    return is_list(type_name) or type_name.upper().startswith(("STRUCT", "MAP", "UNION"))


def element_type(type_name: str) -> str | None:
    """The type of a list's elements, or None for any other type."""
    found = _LIST.fullmatch(type_name)
    return found[1] if found else None


def _matches(pattern: str, type_name: str) -> bool:
    return bool(re.fullmatch(pattern, type_name, re.IGNORECASE))
