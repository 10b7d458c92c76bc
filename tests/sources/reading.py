"""Read a source back into Python, to compare it with the baskets that were written."""

from collections import Counter, defaultdict
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.opening import open_source
from armine_sql.templates import name

DATA = Path(__file__).parents[2] / "data"


def opened(con, source, keep=(), **options):
    """The Source, and its rows as dicts."""
    engine = DuckDBEngine(con)
    with engine.workspace():
        found = open_source(engine, source, SourceOptions(**options), keep)
        columns = ", ".join(name(column).text for column in found.columns)
        relation = con.sql(f"SELECT {columns} FROM {found.rows.text} AS lines")
        assert [str(kind) for kind in relation.types] == list(found.columns.values())
        return found, [dict(zip(found.columns, row, strict=True)) for row in relation.fetchall()]


def read(con, source, **options):
    """How often each basket occurs."""
    found, rows = opened(con, source, **options)
    baskets = defaultdict(set)
    for row in rows:
        key = tuple(row[column] for column in found.tid)
        if None not in key:
            baskets[key] |= {row[found.item]} - {None}
    return bag(*baskets.values())


def bag(*baskets):
    return Counter(frozenset(basket) for basket in baskets)
