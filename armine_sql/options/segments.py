"""--by names a column, or gives an expression with or without a name for it."""

import re

_DEFAULT_NAME = "segment"
_COLUMN = re.compile(r"[\w .-]+( \([^()]*\))?")  # such as Order date, or Price (EUR)
_ALIASED = re.compile(r'(.+)\s+AS\s+(?:(\w+)|"([^"]+)")\s*', re.IGNORECASE | re.DOTALL)


def may_be_sql(by: str) -> bool:
    """Whether the text could be an expression. A column of that very name comes first."""
    return not _COLUMN.fullmatch(by) or bool(_ALIASED.fullmatch(by) or re.match(r"(?i)case ", by))


def parse_by(by: str) -> tuple[str, str]:
    """An expression, and the name of the segments' column."""
    found = _ALIASED.fullmatch(by)
    return (found[1], found[2] or found[3]) if found else (by, _DEFAULT_NAME)
