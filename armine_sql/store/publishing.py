"""Put a run's tables and views in their schema, replacing only what an earlier run made."""

from collections.abc import Iterable
from dataclasses import replace

from armine_sql.engines.base import Builder
from armine_sql.engines.publication import OWN_PREFIX, REGISTER, Claim, Publication
from armine_sql.store.format import FORMAT_VERSION, Layout
from armine_sql.store.views import views
from armine_sql.templates import Sql, joined, literal, sql


def claim(engine: Builder, schema: str, layout: Layout) -> Publication:
    """Find the previous run's objects, and refuse any name that is someone else's."""
    selects = _marked(views(layout))
    names = frozenset({OWN_PREFIX + table for table in layout.tables} | selects.keys())
    previous = engine.claim(Claim(schema, names, FORMAT_VERSION))
    return Publication(schema, tables={}, views=selects, previous=previous)


def publish(engine: Builder, claimed: Publication, layout: Layout, tables: dict[str, Sql]) -> None:
    # Only the run itself can tell that it was narrowed, which changes the claimed views.
    selects = _marked(views(layout)) if layout.narrowed else claimed.views
    engine.publish(with_tables(replace(claimed, views=selects), tables))


def with_tables(claimed: Publication, tables: dict[str, Sql]) -> Publication:
    """The publication with these tables, and the register that lists all of it."""
    stored = {OWN_PREFIX + table: select for table, select in tables.items()}
    stored[REGISTER] = _register([*stored, REGISTER], claimed.views)
    return replace(claimed, tables=stored)


def _marked(selects: dict[str, Sql]) -> dict[str, Sql]:
    """Our views name our prefix, which tells them from a user's that took the same name."""
    mark = "SELECT * FROM (\n{select}\n) AS _armine_view"
    return {
        view: select if OWN_PREFIX in select.text else sql(mark, select=select)
        for view, select in selects.items()
    }


def _register(tables: Iterable[str], view_names: Iterable[str]) -> Sql:
    kinds = dict.fromkeys(tables, "table") | dict.fromkeys(view_names, "view")
    rows = (sql("({a}, {b})", a=literal(key), b=literal(kind)) for key, kind in kinds.items())
    return sql("SELECT * FROM (VALUES {rows}) AS made (name, kind)", rows=joined(", ", rows))
