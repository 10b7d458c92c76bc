"""A script is written without the types of the source, so it checks them when it runs."""

from armine_sql.engines.script import ScriptEngine
from armine_sql.templates import Sql, joined, literal, render, sql

_NESTED = ("%]", "array%", "struct%", "map%")
_COLLATABLE = ("varchar", "string collate%")


def check_types(script: ScriptEngine, lines: Sql, *, segmented: bool) -> None:
    """Items are plain values, and text compares by its bytes, as it is made to in a live run."""
    item = sql("item")
    nested = _has_type(script, lines, item, _NESTED)
    script.fail_if(nested, "The items are lists or records. Unnest them in --query.")
    _check_order(script, lines, item, (*_COLLATABLE, "enum%"))
    if segmented:
        _check_order(script, lines, sql("segment"), _COLLATABLE)


def _check_order(script: ScriptEngine, lines: Sql, column: Sql, types: tuple[str, ...]) -> None:
    script.compare_by_bytes(lines, column)
    is_text = _has_type(script, lines, column, types)
    script.fail_if(
        render("script/misordered", lines=lines, column=column, is_text=is_text),
        f"The {column.text}s have a collation or an enum type that does not compare them by "
        f"their bytes. Cast them to plain text in --query: {script.plain_text}.",
    )


def _has_type(script: ScriptEngine, lines: Sql, column: Sql, patterns: tuple[str, ...]) -> Sql:
    tests = (sql("type_name LIKE {pattern}", pattern=literal(one)) for one in patterns)
    return render(
        "script/has_type", lines=lines, type=script.type_name(column), test=joined(" OR ", tests)
    )
