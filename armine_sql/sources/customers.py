"""The column that says who bought each basket: the one given, or one whose name makes it plain."""

import re
from dataclasses import replace

from armine_sql.engines.base import Builder, Engine
from armine_sql.engines.types import is_nested
from armine_sql.errors import SourceError
from armine_sql.options.mining import MiningOptions
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, render, sql

_NAME = re.compile(r"(customer|household|user|member|client)[ _.-]?(id|number)?", re.IGNORECASE)


def with_customer(
    engine: Builder, lines: Source, options: MiningOptions
) -> tuple[MiningOptions, list[str]]:
    """The options with the customer's column, if there is one, and notes for the summary."""
    if options.customer:
        column = lines.column(options.customer)
        error = SourceError(
            f"--customer {column} differs within a basket. Add it to --tid if it tells baskets "
            "apart, or else name another column."
        )
        engine.refuse_if(_differs(engine, lines, column, options), error)
        return replace(options, customer=column), []
    if options.no_customer or not isinstance(engine, Engine):
        return options, []
    named = _named(lines, options.by and lines.column(options.by))
    if len(named) > 1:
        return options, [f"{' or '.join(named)} may name the customer. Choose one with --customer."]
    if not named:
        return options, []
    [column] = named
    if engine.fetch(sql("SELECT {test}", test=_differs(engine, lines, column, options)))[0][0]:
        return options, [f"{column} differs within a basket, so it is not taken for the customer."]
    note = f"Took {column} for the customer. --no-customer leaves it out."
    return replace(options, customer=column), [note]


def _named(lines: Source, by: str | None) -> list[str]:
    return [
        column
        for column, kind in lines.columns.items()
        if _NAME.fullmatch(column.strip())
        and column not in (lines.item, by)
        and (column,) != lines.tid
        and not is_nested(kind)
    ]


def _differs(engine: Builder, lines: Source, column: str, options: MiningOptions) -> Sql:
    key = [*lines.tid, *([lines.column(options.by)] if options.by else [])]
    kept = options.filter and engine.verbatim(options.filter)
    holes = {"lines": lines, "column": column, "key": list(dict.fromkeys(key)), "kept": kept}
    return render("sources/customers#differs", **holes)
