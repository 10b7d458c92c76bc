"""Put a run's tables and views in their schema, replacing only what an earlier run made."""

from collections.abc import Iterable
from dataclasses import replace

from armine_sql.engines.base import OWN_PREFIX, Engine, Publication
from armine_sql.engines.script import ScriptEngine
from armine_sql.errors import ResultError
from armine_sql.store.format import FORMAT_VERSION, TABLES, Layout
from armine_sql.store.stored import check_format
from armine_sql.store.views import views
from armine_sql.templates import Sql, joined, literal, sql

_REGISTER = OWN_PREFIX + "objects"


def claim(engine: Engine, schema: str, layout: Layout) -> Publication:
    """Find the previous run's objects, and refuse any name that is someone else's."""
    engine.check_writable(schema)
    selects = _marked(views(layout))
    wanted = {OWN_PREFIX + table for table in TABLES} | selects.keys()
    if isinstance(engine, ScriptEngine):
        engine.claim(schema, wanted, FORMAT_VERSION)
        return Publication(schema, {}, selects, frozenset(), frozenset())
    present = engine.objects(schema)
    ours = _made_by_us(engine, schema, present)
    for found, kind in present.items():
        if found.lower() in wanted and found not in ours:
            raise ResultError(
                f"The {kind} {schema}.{found} was not made by armine-sql, and is in the way. "
                "Rename it, or choose another schema with --into."
            )
    return Publication(
        schema,
        tables={},
        views=selects,
        previous_tables=frozenset(key for key in ours if present[key] == "table"),
        previous_views=frozenset(key for key in ours if present[key] == "view"),
    )


def publish(engine: Engine, claimed: Publication, layout: Layout, tables: dict[str, Sql]) -> None:
    # Only the run itself can tell that it was narrowed, which changes the claimed views.
    selects = _marked(views(layout)) if layout.narrowed else claimed.views
    stored = {OWN_PREFIX + table: select for table, select in tables.items()}
    stored[_REGISTER] = _register([*stored, _REGISTER], selects)
    engine.publish(replace(claimed, tables=stored, views=selects))


def _marked(selects: dict[str, Sql]) -> dict[str, Sql]:
    """Our views name our prefix, which tells them from a user's that took the same name."""
    mark = "SELECT * FROM (\n{select}\n) AS _armine_view"
    return {
        view: select if OWN_PREFIX in select.text else sql(mark, select=select)
        for view, select in selects.items()
    }


def _made_by_us(engine: Engine, schema: str, present: dict[str, str]) -> set[str]:
    if _REGISTER not in present:
        return set()
    if OWN_PREFIX + "run" in present:
        check_format(engine, schema)
    select = sql("SELECT name, kind FROM {table}", table=engine.qualified(schema, _REGISTER))
    texts = engine.view_texts(schema)
    return {
        key
        for key, kind in engine.fetch(select)
        if present.get(key) == kind and (kind == "table" or OWN_PREFIX in texts[key])
    }


def _register(tables: Iterable[str], view_names: Iterable[str]) -> Sql:
    kinds = dict.fromkeys(tables, "table") | dict.fromkeys(view_names, "view")
    rows = (sql("({a}, {b})", a=literal(key), b=literal(kind)) for key, kind in kinds.items())
    return sql("SELECT * FROM (VALUES {rows}) AS made (name, kind)", rows=joined(", ", rows))
