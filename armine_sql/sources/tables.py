"""Tables, views and queries that are in the database already."""

from armine_sql.engines.base import OWN_PREFIX, Engine
from armine_sql.errors import SourceError
from armine_sql.sources.source import Grid, find_name, listed
from armine_sql.templates import Sql, sql

DEFAULT_TABLE = "transactions"


def table_grid(engine: Engine, table: str | None) -> Grid:
    """The named table or view, or else the default one."""
    theirs = {key: kind for key, kind in engine.objects().items() if not key.startswith(OWN_PREFIX)}
    label = DEFAULT_TABLE if table is None else table
    rows = engine.find_table(label)
    if rows is None and table is None:
        label = _only_table(theirs)
        rows = engine.find_table(label)
    if rows is None:
        raise SourceError(f"There is no table or view {label!r}. {_instead(label, theirs)}")
    *schema, bare = [label] if find_name(label, theirs) else label.split(".")[-2:]
    kinds = engine.objects(schema[0]) if schema else theirs
    return described(
        engine, label, rows, volatile=kinds.get(find_name(bare, kinds) or "") == "view"
    )


def query_grid(engine: Engine, query: str) -> Grid:
    rows = sql("({query})", query=engine.verbatim(query))
    return described(engine, "the query", rows, volatile=True)


def described(engine: Engine, label: str, rows: Sql, *, volatile: bool = False) -> Grid:
    columns = engine.columns(sql("SELECT * FROM {rows} AS source", rows=rows))
    return Grid(label, rows, columns, volatile)


def _only_table(theirs: dict[str, str]) -> str:
    tables = [key for key, kind in theirs.items() if kind == "table"] or list(theirs)
    if len(tables) == 1:
        return tables[0]
    if not tables:
        raise SourceError("The database has no table to mine. Load one, or give --query.")
    raise SourceError(f"Choose what to mine with --table: {listed(sorted(theirs))}.")


def _instead(table: str, theirs: dict[str, str]) -> str:
    return f"Choose from {listed(sorted(theirs))}." if theirs else "The database has no tables."
