"""Keep any source in the database as a plain (tid, item) table."""

from dataclasses import dataclass

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import OptionError, ResultError
from armine_sql.options.reading import SourceOptions
from armine_sql.plurals import counted
from armine_sql.sources.opening import open_source
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, commas, joined, name, render, sql


@dataclass(frozen=True)
class Loaded:
    table: str
    rows: int
    baskets: int
    items: int
    notes: tuple[str, ...]


def load(
    engine: DuckDBEngine, source: object, options: SourceOptions, table: str, replace: bool = False
) -> Loaded:
    """All or nothing. A pair is stored once, and a basket with no items as (tid, NULL)."""
    with engine.workspace():
        target = _target(engine, table, replace)
        opened = open_source(engine, source, options)
        pairs = engine.build("load_pairs", _pairs(opened))
        [(keyless, itemless)] = engine.fetch(render("sources/load_skipped", pairs=pairs))
        with engine.transaction():
            engine.execute(
                render("sources/load_table", target=target, pairs=pairs, tid=_tid(opened))
            )
            [(rows, baskets, items)] = engine.fetch(render("sources/load_counts", table=target))
    notes = list(opened.notes)
    if len(opened.tid) > 1:
        notes.append(f"Numbered the baskets in order of {' and '.join(opened.tid)}.")
    for count, lacking in ((keyless, "basket key"), (itemless, "item")):
        if count:
            notes.append(f"Skipped {counted(count, 'row')} with no {lacking}.")
    return Loaded(table, rows, baskets, items, tuple(notes))


def _target(engine: DuckDBEngine, table: str, replace: bool) -> Sql:
    """The table's full name. As in SQL, a dot follows the name of a schema."""
    schema, _, bare = table.rpartition(".")
    if not bare.strip() or bare.lower().startswith(OWN_PREFIX):
        raise OptionError(f"A table cannot be called {table!r}. Choose another name with --table.")
    [(current, schemas)] = engine.fetch(render("sources/schemas"))
    found = next((other for other in schemas if other.lower() == (schema or current).lower()), None)
    if found is None:
        raise ResultError(
            f"There is no schema {schema!r}. Create it, or name the table without it."
        )
    engine.check_writable(found)
    kind = {key.lower(): kind for key, kind in engine.objects(found).items()}.get(bare.lower())
    if kind == "view":
        raise ResultError(f"{table} is a view. Choose another name with --table.")
    if kind and not replace:
        raise ResultError(
            f"The table {table} exists. Give --replace, or another name with --table."
        )
    return engine.qualified(found, bare)


def _pairs(source: Source) -> Sql:
    keys = [name("source", column) for column in source.tid]
    key = keys[0]
    if len(keys) > 1:
        complete = joined(" AND ", (sql("{part} IS NOT NULL", part=part) for part in keys))
        fields = commas(sql("k{n} := {part}", n=n, part=part) for n, part in enumerate(keys))
        key = sql("CASE WHEN {ok} THEN struct_pack({fields}) END", ok=complete, fields=fields)
    return render("sources/load_pairs", key=key, item=name("source", source.item), rows=source.rows)


def _tid(source: Source) -> Sql:
    return sql("dense_rank() OVER (ORDER BY key)" if len(source.tid) > 1 else "key")
