"""Look over order lines for what would mislead, and explain SQL that fails on a file's text."""

import re
import shlex
from contextlib import suppress
from unicodedata import normalize

from armine_sql.engines.types import is_numeric, is_text
from armine_sql.errors import EngineError, OptionError, SourceError
from armine_sql.sources.column_types import why_not_numbers
from armine_sql.sources.source import Source, excerpt
from armine_sql.templates import name, sql

_ROWS_COMPARED = 20_000


def check_amount(source: Source, expression: str) -> None:
    """Refuse a --value that gives no number."""
    found = type_of(source, "--value", expression)
    if not is_numeric(found):
        cause = _text_to_blame(source, expression) or "CAST it to one."
        raise OptionError(f"--value {expression} gives {found}, not a number. {cause}")


def check_filter(source: Source, condition: str | None) -> None:
    """Refuse a file's subtotals, which would count as empty baskets, unless --filter drops them."""
    if not source.from_text:
        return
    if condition:
        type_of(source, "--filter", condition)
    kept = source.engine.verbatim(condition or "true")
    keys = [column for column in source.tid if is_text(source.columns[column])]
    if not (keys and source.fetch("sources/checks#itemless", kept=kept)):
        return
    for (key,) in source.fetch("sources/checks#subtotal", keys=keys, kept=kept):
        item = source.item if re.fullmatch(r"\w+", source.item) else name(source.item).text
        advice = shlex.quote(f"{item} IS NOT NULL" + (f" AND ({condition})" if condition else ""))
        raise SourceError(
            f"The row {excerpt(key)} of {source.name} has no item and looks like a subtotal, but "
            f"it would count as a basket. Give --filter {advice} to leave out such rows."
        )


def with_lookalikes_noted(source: Source) -> Source:
    """Point out two items that may be one product, typed in two ways."""
    if not is_text(source.columns[source.item]):
        return source
    spellings: dict[str, str] = {}
    for (item,) in source.fetch("sources/checks#items", count=_ROWS_COMPARED):
        plain = " ".join(normalize("NFKC", item).casefold().split()).rstrip(".")
        if (other := spellings.setdefault(plain, item)) != item:
            pair = f"{excerpt(other)} and {excerpt(item)}"
            return source.noting(f"{pair} are spelled apart, so they are two items.")
    return source


def type_of(source: Source, flag: str, expression: str) -> str:
    value = source.engine.verbatim(expression)
    select = sql("SELECT ({value}) AS worth FROM {rows} AS source", value=value, rows=source.rows)
    try:
        return source.engine.columns(select)["worth"]
    except EngineError:
        with suppress(EngineError):  # it may have aborted the caller's transaction
            if cause := _text_to_blame(source, expression):
                raise OptionError(f"{flag} {expression} cannot be worked out. {cause}") from None
        raise


def _text_to_blame(source: Source, expression: str) -> str | None:
    """A column of the expression that holds some numbers, and yet was read as text."""
    for column, kind in source.columns.items() if source.from_text else ():
        is_used = re.search(rf"(?<!\w){re.escape(column)}(?!\w)", expression, re.IGNORECASE)
        if is_used and is_text(kind):
            has_numbers, cause = why_not_numbers(source, column)
            if has_numbers:
                return f"{column} is text, since {cause}."
    return None
