"""Tables, views and queries that are in the database already."""

from collections.abc import Sequence
from typing import TypeGuard, cast

from armine_sql.engines.base import OWN_PREFIX, Builder, Engine
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import EngineError, SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.source import Grid, Source, described, find_name, listed
from armine_sql.templates import render, sql

DEFAULT_TABLE = "transactions"
UNKNOWN = "UNKNOWN"  # the type of each column in a script


def is_local(engine: Engine) -> TypeGuard[DuckDBEngine]:
    """Whether the engine runs in this process, where it can read files and reshape any table."""
    return isinstance(engine, DuckDBEngine)


def stored_grid(engine: Engine, table: str | None, options: SourceOptions) -> Grid:
    """The query, the named table or view, or else the default one."""
    if options.query is not None:
        return query_grid(engine, options.query)
    theirs = {key: kind for key, kind in engine.objects().items() if not key.startswith(OWN_PREFIX)}
    label = DEFAULT_TABLE if table is None else table
    rows = engine.find_table(label)
    if rows is None and table is None:
        tables = [key for key, kind in theirs.items() if kind == "table"] or list(theirs)
        if len(tables) > 1:
            raise SourceError(f"Choose what to mine with --table: {listed(sorted(theirs))}.")
        if not tables:
            raise SourceError("The database has no table to mine. Load one, or give --query.")
        [label] = tables
        rows = engine.find_table(label)
    if rows is None:
        step = f"Choose from {listed(sorted(theirs))}." if theirs else "The database has no tables."
        raise SourceError(f"There is no table or view {label!r}. {step}")
    *schema, bare = [label] if find_name(label, theirs) else label.split(".")[-2:]
    kinds = engine.objects(schema[0]) if schema else theirs
    is_view = kinds.get(find_name(bare, kinds) or "") == "view"
    return described(engine, label, rows, volatile=is_view)


def query_grid(engine: Engine, query: str, file: Grid | None = None) -> Grid:
    """A query sees a `file` under the default table's name, and under its own less the suffix."""
    if file is None:
        return described(engine, "the query", sql("({query})", query=engine.verbatim(query)))
    names = dict.fromkeys([DEFAULT_TABLE, file.name.lower().partition(".")[0] or DEFAULT_TABLE])
    rows = render("sources/files#queried", grid=file, names=names, user=engine.verbatim(query))
    try:
        return described(engine, "the query", rows)
    except EngineError as error:
        raise SourceError(
            f"--query cannot run. {error} It sees {file.name} as the table {DEFAULT_TABLE}, "
            f"with the columns {listed(file.columns)}."
        ) from None


def declared_source(script: Builder, options: SourceOptions, keep: Sequence[str]) -> Source:
    """A script takes its source on trust. As it is volatile, it is copied once and then checked."""
    tid, item = options.tid or ("tid",), options.item or "item"
    if options.query is None:
        label = DEFAULT_TABLE if options.table is None else options.table
        rows = script.find_table(label)
        assert rows is not None
    else:
        label, rows = "the query", sql("({query})", query=script.verbatim(options.query))
    columns = dict.fromkeys((*tid, item, *keep), UNKNOWN)
    return Source(cast(Engine, script), label, rows, columns, volatile=True, tid=tid, item=item)
