"""Find the column that says who bought each basket, where its name makes that plain."""

import re

from armine_sql.engines.base import Engine
from armine_sql.engines.types import is_nested
from armine_sql.sources.source import Source
from armine_sql.templates import render

_NAME = re.compile(r"(customer|household|user|member|client)[ _.-]?(id|number)?", re.IGNORECASE)


def find_customer(engine: Engine, lines: Source, by: str | None) -> tuple[str | None, str | None]:
    """The column, if one will serve, and a note for the summary. `by` is the segments' column."""
    named = [column for column in lines.columns if _NAME.fullmatch(column.strip())]
    if len(named) > 1:
        return None, f"{' or '.join(named)} may name the customer. Choose one with --customer."
    if not named or named[0] in (lines.item, by) or (*named,) == lines.tid:
        return None, None
    [column] = named
    if is_nested(lines.columns[column]):
        return None, None
    if engine.fetch(render("sources/customers#differs", lines=lines, column=column, by=by)):
        return None, f"{column} differs within a basket, so it is not taken for the customer."
    return column, f"Took {column} for the customer; --no-customer leaves it out."
