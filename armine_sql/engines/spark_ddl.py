"""The statements that publish results on Spark. Nothing here runs them.

Spark has no transactions. Each run writes its tables under names of its own, a generation, and
only then points the views at them. A stored table's usual name is a view of the newest.
"""

import re

from armine_sql.engines.base import OWN_PREFIX, Publication
from armine_sql.engines.translation import translate
from armine_sql.templates import Sql, literal, name, sql

_REGISTER = f"{OWN_PREFIX}objects"
_GENERATION = re.compile(rf"{OWN_PREFIX}\w+__\w+")


def stored(schema: str, table: str, generation: str) -> Sql:
    return name(schema, f"{table}__{generation}")


def is_generation(table: str) -> bool:
    return bool(_GENERATION.fullmatch(table))


def create_schema(schema: str) -> str:
    return f"CREATE SCHEMA IF NOT EXISTS {_native(name(schema))}"


def create_table(table: Sql, select: Sql) -> str:
    return f"CREATE TABLE {_native(table)} AS\n{_native(select)}"


def drop(kind: str, table: Sql) -> str:
    return f"DROP {kind} IF EXISTS {_native(table)}"


def write_tables(publication: Publication, generation: str) -> list[str]:
    """These change nothing that a reader sees, and may run in any order."""
    return [
        create_table(stored(publication.schema, table, generation), select)
        for table, select in publication.tables.items()
    ]


def switch_views(publication: Publication, generation: str) -> dict[str, str]:
    """The statement for each view. One reads a single generation, so it is never half switched."""
    schema = publication.schema
    fronts = {
        table: sql("SELECT * FROM {table}", table=stored(schema, table, generation))
        for table in publication.tables
    }
    # A script cannot read a view's text, and learns here which generation it replaces.
    fronts[_REGISTER] = sql(
        "SELECT *, {generation} AS generation FROM {table}",
        generation=literal(generation),
        table=stored(schema, _REGISTER, generation),
    )
    selects = fronts | dict(publication.views)
    outdated = (publication.previous_views | publication.previous_tables) - selects.keys()
    return {
        view: f"CREATE OR REPLACE VIEW {_native(name(schema, view))} AS\n{_native(select)}"
        for view, select in selects.items()
    } | {view: drop("VIEW", name(schema, view)) for view in sorted(outdated)}


def _native(part: Sql) -> str:
    return translate(part, "spark")
