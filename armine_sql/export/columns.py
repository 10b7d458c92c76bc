"""Convert each column of a SELECT by its type, as sql/export/columns.sql says."""

import re
from collections.abc import Callable

from armine_sql.engines import types
from armine_sql.engines.base import Engine
from armine_sql.templates import Sql, render

EXACT_DIGITS = 15  # in a double


class Column:
    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.element = types.element_type(kind) or kind
        self.brackets = kind.removeprefix(self.element)
        self.is_nested, self.is_numeric = types.is_nested(kind), types.is_numeric(kind)
        self.is_floating = types.is_floating(kind)
        self.is_text = types.is_text(kind) or types.is_enum(kind)
        self.is_huge = self.element in ("HUGEINT", "UHUGEINT")
        decimal = re.match(r"DECIMAL\((\d+)", self.element)
        self.is_long = self.is_huge or bool(decimal and int(decimal[1]) > EXACT_DIGITS)


def columns_of(engine: Engine, select: Sql) -> list[Column]:
    return [Column(name, kind) for name, kind in engine.columns(select).items()]


def converted(
    select: Sql,
    columns: list[Column],
    way: str,
    heading: Callable[[str], str] = str,
    **holes: object,
) -> Sql:
    return render(
        "export/columns#rows", rows=select, columns=columns, way=way, heading=heading, **holes
    )
