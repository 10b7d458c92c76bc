"""A source that is taken at its word, for a script, which is written without the database."""

from armine_sql.engines.base import Engine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.source import Source
from armine_sql.sources.tables import DEFAULT_TABLE
from armine_sql.templates import sql

UNKNOWN_TYPE = "UNKNOWN"


def declared_source(engine: Engine, options: SourceOptions, keep: tuple[str, ...]) -> Source:
    """It counts as volatile, so the script reads it once and checks the copy."""
    tid, item = options.tid or ("tid",), options.item or "item"
    if options.query is None:
        label = DEFAULT_TABLE if options.table is None else options.table
        rows = engine.find_table(label)
        assert rows is not None
    else:
        label, rows = "the query", sql("({query})", query=engine.verbatim(options.query))
    columns = dict.fromkeys((*tid, item, *keep), UNKNOWN_TYPE)
    return Source(label, rows, columns, volatile=True, tid=tid, item=item)
