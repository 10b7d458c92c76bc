"""Keep any source in the database as a plain (tid, item) table."""

from dataclasses import dataclass

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import OptionError, ResultError
from armine_sql.options.reading import SourceOptions
from armine_sql.plurals import counted
from armine_sql.sources.checks import check_filter
from armine_sql.sources.opening import open_source
from armine_sql.templates import Sql, render

_CAUSES = ("by --filter", "with no basket key", "with no item")


@dataclass(frozen=True)
class Loaded:
    table: str
    rows: int
    baskets: int
    items: int
    notes: tuple[str, ...]


def load(
    engine: DuckDBEngine,
    source: object,
    options: SourceOptions,
    table: str,
    replace: bool = False,
    condition: str | None = None,
) -> Loaded:
    """All or nothing. A pair is stored once, and a basket with no items as (tid, NULL)."""
    with engine.workspace():
        target = _target(engine, table, replace)
        opened = open_source(engine, source, options)
        check_filter(opened, condition)
        kept = engine.verbatim(condition or "true")
        pairs = engine.build("load_pairs", render("sources/load#pairs", grid=opened, kept=kept))
        [skipped] = engine.fetch(render("sources/load#skipped", pairs=pairs))
        with engine.transaction():
            engine.execute(render("sources/load#table", target=target, pairs=pairs, grid=opened))
            [(rows, baskets, items)] = engine.fetch(render("sources/load#counts", table=target))
    notes = list(opened.notes)
    if len(opened.tid) > 1:
        notes.append(f"Numbered the baskets in order of {' and '.join(opened.tid)}.")
    for count, cause in zip(skipped, _CAUSES, strict=True):
        if count:
            notes.append(f"Skipped {counted(count, 'row')} {cause}.")
    return Loaded(table, rows, baskets, items, tuple(notes))


def _target(engine: DuckDBEngine, table: str, replace: bool) -> Sql:
    """The table's full name. As in SQL, a dot follows the name of a schema."""
    schema, _, bare = table.rpartition(".")
    if not bare.strip() or bare.lower().startswith(OWN_PREFIX):
        raise OptionError(f"A table cannot be called {table!r}. Choose another name with --table.")
    [(found,)] = engine.fetch(render("sources/load#schema", schema=schema))
    if found is None:
        raise ResultError(f"There is no schema {schema!r}. Create it, or leave it out of --table.")
    engine.check_writable(found)
    kind = {key.lower(): kind for key, kind in engine.objects(found).items()}.get(bare.lower())
    if kind == "view":
        raise ResultError(f"{table} is a view. Choose another name with --table.")
    if kind and not replace:
        raise ResultError(
            f"The table {table} exists. Give --replace, or another name with --table."
        )
    return engine.qualified(found, bare)
