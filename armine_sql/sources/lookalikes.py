"""Point out items that may be one product, typed in two ways. They are never merged."""

from unicodedata import normalize

from armine_sql.engines.base import Engine
from armine_sql.sources.source import Source, excerpt
from armine_sql.templates import name, sql

_ROWS = 20_000


def lookalike_notes(engine: Engine, source: Source) -> list[str]:
    if source.columns[source.item] != "VARCHAR":
        return []
    select = sql(
        "SELECT DISTINCT * FROM (SELECT {item} FROM {rows} LIMIT {count}) ORDER BY ALL",
        item=name(source.item),
        rows=source.rows,
        count=_ROWS,
    )
    spellings: dict[str, str] = {}
    for item in (item for (item,) in engine.fetch(select) if item):
        plain = " ".join(normalize("NFKC", item).casefold().split()).rstrip(".")
        if (other := spellings.setdefault(plain, item)) != item:
            return [
                f"{excerpt(other)} and {excerpt(item)} are spelled apart, so they are two items."
            ]
    return []
