"""Convert each column of a SELECT by its type."""

from collections.abc import Callable

from armine_sql.engines.base import Engine
from armine_sql.templates import Sql, joined, name, sql


def converted(engine: Engine, select: Sql, convert: Callable[[Sql, str], Sql]) -> Sql:
    columns = (
        sql("{value} AS {column}", value=convert(name(column), kind), column=name(column))
        for column, kind in engine.columns(select).items()
    )
    return sql("SELECT\n{c}\nFROM (\n{s}\n) AS listed", c=joined(",\n", columns), s=select)


def is_nested(kind: str) -> bool:
    return kind.endswith("]") or kind.startswith(("STRUCT", "MAP"))
