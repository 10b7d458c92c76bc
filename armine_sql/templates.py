"""Load the templates in sql/ and fill their holes. All SQL is written in DuckDB's dialect.

A hole takes an integer or `Sql`, never a plain string, so users' text reaches a statement only
through `name` or `literal`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import LiteralString

from sqlglot import exp

from armine_sql.errors import OptionError

_PACKAGE = Path(__file__).parent
# A wheel carries sql/ inside the package; a checkout has it beside the package.
TEMPLATES = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@dataclass(frozen=True)
class Sql:
    """Text that is safe to run: our own SQL, with users' names and values quoted."""

    text: str

    def __bool__(self) -> bool:
        return bool(self.text)


Hole = Sql | int
NOTHING = Sql("")


def render(template: str, /, **holes: Hole) -> Sql:
    """Fill the `{holes}` of sql/<template>.sql. A hole left empty takes its line with it."""
    values = _texts(holes)
    filled = (
        _fill_line(line, values) if "{" in line else line for line in _template_lines(template)
    )
    return Sql("\n".join(line for line in filled if line is not None))


@cache
def variant(template: str, dialect: str) -> str:
    """The template, or the file beside it that replaces it on an engine other than DuckDB."""
    if dialect == "duckdb":
        return template
    choices = (f"{template}.{dialect}", f"{template}.portable", template)
    return next(one for one in choices if (TEMPLATES / f"{one}.sql").is_file())


def sql(text: LiteralString, /, **holes: Hole) -> Sql:
    """A fragment too small for a file of its own."""
    return Sql(text.format_map(_texts(holes)))


def each(text: LiteralString, numbers: Iterable[int], /, **holes: Hole) -> list[Sql]:
    """One fragment for each number, which fills the hole `{n}`."""
    return [sql(text, n=number, **holes) for number in numbers]


def joined(separator: LiteralString, parts: Iterable[Hole]) -> Sql:
    return Sql(separator.join(_text(part) for part in parts))


def commas(parts: Iterable[Hole]) -> Sql:
    return joined(", ", parts)


def union(selects: Iterable[Sql]) -> Sql:
    return joined("\nUNION ALL\n", selects)


def subquery(select: Sql) -> Sql:
    return Sql(f"(\n{select.text}\n)")


def when(condition: object, text: LiteralString, /, **holes: Hole) -> Sql:
    """The fragment if the condition holds, else nothing."""
    return sql(text, **holes) if condition else NOTHING


@lru_cache(maxsize=1024)
def name(*parts: str) -> Sql:
    """A quoted name, with a dot between its parts."""
    quoted = (exp.to_identifier(part, quoted=True).sql("duckdb") for part in parts)
    return Sql(".".join(_without_nul(part) for part in quoted))


def literal(value: object) -> Sql:
    """A Python value as a SQL constant."""
    return _text_literal(value) if isinstance(value, str) else _converted(value)


def _converted(value: object) -> Sql:
    return Sql(_without_nul(exp.convert(value).sql("duckdb")))


_text_literal = lru_cache(maxsize=1024)(_converted)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise OptionError(f"{text!r} holds a NUL character, which SQL text cannot. Remove it.")
    return text


@cache
def _template_lines(template: str) -> list[str]:
    return (TEMPLATES / f"{template}.sql").read_text(encoding="utf-8").rstrip().split("\n")


def _fill_line(line: str, values: dict[str, str]) -> str | None:
    filled = line.format_map(values)
    return filled if filled.strip() else None


def _texts(holes: dict[str, Hole]) -> dict[str, str]:
    return {key: _text(value) for key, value in holes.items()}


def _text(hole: Hole) -> str:
    if isinstance(hole, Sql):
        return hole.text
    if isinstance(hole, int):
        return str(hole)
    raise TypeError(f"a hole takes Sql or an integer, not {type(hole).__name__}")
