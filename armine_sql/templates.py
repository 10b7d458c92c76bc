"""Load the Jinja templates in sql/ and fill their holes. All SQL is written in DuckDB's dialect.

A hole takes an integer or `Sql`, never a plain string, so users' text reaches a statement only
through `name` or `literal`.
"""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, LiteralString, Self

import jinja2
from markupsafe import Markup
from sqlglot import exp

from armine_sql.errors import OptionError
from armine_sql.version import VERSION

_PACKAGE = Path(__file__).parent
# A wheel carries sql/ inside the package; a checkout has it beside the package.
TEMPLATES = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
_NOT_UNICODE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Sql:
    """Text that is safe to run: our own SQL, with users' names and values quoted."""

    text: str

    def __bool__(self) -> bool:
        return bool(self.text)


Hole = Sql | int
NOTHING = Sql("")


def render(template: str, /, **holes: object) -> Sql:
    """Fill sql/<template>.sql or, for "<template>#<block>", that block of it."""
    return render_for("", template, **holes)


def render_for(dialect: str, template: str, /, **holes: object) -> Sql:
    """As `render`, but <template>.<dialect>.sql overrides the file, or the blocks that it has."""
    return Sql(_fill(template, _JINJA.globals | holes | {"_dialect": dialect}))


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


def together(tables: Iterable[Sql], columns: LiteralString = "*") -> Sql:
    """A SELECT of all the rows of tables that have the same columns."""
    return union(sql("SELECT " + columns + " FROM {table} AS part", table=one) for one in tables)


def as_text(value: Sql) -> Sql:
    """Text that compares by its bytes, whatever the collation of its column or session."""
    return sql('CAST({value} AS VARCHAR) COLLATE "C"', value=value)


def subquery(select: Sql) -> Sql:
    return Sql(f"(\n{select.text}\n)")


def when(condition: object, text: LiteralString, /, **holes: Hole) -> Sql:
    """The fragment if the condition holds, else nothing."""
    return sql(text, **holes) if condition else NOTHING


@lru_cache(maxsize=1024)
def name(*parts: str) -> Sql:
    """A quoted name, with a dot between its parts."""
    quoted = (exp.to_identifier(part, quoted=True).sql("duckdb") for part in parts)
    return Sql(".".join(_storable(part) for part in quoted))


def literal(value: object) -> Sql:
    """A Python value as a SQL constant."""
    return _text_literal(value) if isinstance(value, str) else _converted(value)


def _converted(value: object) -> Sql:
    return Sql(_storable(exp.convert(value).sql("duckdb")))


_text_literal = lru_cache(maxsize=1024)(_converted)


def _storable(text: str) -> str:
    if "\0" in text:
        raise OptionError(f"{text!r} holds a NUL character, which SQL text cannot. Remove it.")
    if _NOT_UNICODE.search(text):
        raise OptionError(f"{text!r} holds bytes that are not UTF-8. Type it again.")
    return text


def _fill(template: str, holes: dict[str, Any]) -> str:
    file, _, block = template.partition("#")
    found = _resolve(file, block, holes["_dialect"])
    part = found.blocks[block] if block else found.root_render_func
    return "".join(part(found.new_context(holes, shared=True))).strip("\n")


@cache
def _resolve(file: str, block: str, dialect: str) -> jinja2.Template:
    if dialect and (TEMPLATES / f"{file}.{dialect}.sql").is_file():
        override = _JINJA.get_template(f"{file}.{dialect}.sql")
        if block in override.blocks or not (block or override.blocks):
            return override
    return _JINJA.get_template(f"{file}.sql")


@jinja2.pass_context
def _use(context: jinja2.runtime.Context, template: str, /, **holes: object) -> Markup:
    """In a template: another one, which sees the same holes and any that are given."""
    return Markup(_fill(template, context.get_all() | holes))


def _texts(holes: dict[str, Hole]) -> dict[str, str]:
    return {key: _text(value) for key, value in holes.items()}


def _text(hole: object) -> str:
    if isinstance(hole, Markup | jinja2.Undefined):  # a template's own output, or an error to raise
        return str(hole)
    if isinstance(hole, Sql):
        return hole.text
    if isinstance(hole, int):
        return str(hole)
    raise TypeError(f"a hole takes Sql or an integer, not {type(hole).__name__}")


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling templates takes longer than a small run, so they are kept, if there is a place."""

    @classmethod
    def among_temporary_files(cls) -> Self | None:
        with contextlib.suppress(OSError, RuntimeError):  # no folder that is the user's alone
            return cls(pattern=f"armine-{VERSION}-%s.cache")
        return None

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


# With autoescape on, Jinja marks its own output as Markup, which tells it from a user's string.
_JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    autoescape=True,
    finalize=lambda hole: Markup(_text(hole)),
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=_Compiled.among_temporary_files(),
)
_JINJA.globals |= {"use": _use, "sql": Sql}
_JINJA.filters |= {"commas": commas, "name": name, "literal": literal}
