"""The statements that store work and publish results on PostgreSQL. Nothing here runs them."""

from itertools import count

from armine_sql.engines.base import Publication
from armine_sql.engines.translation import translate
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql

# Compiling costs more than it saves here, and a nested loop over work tables, which have no
# indexes, is ruinous wherever the planner expects too few rows.
SETTINGS = {
    "jit": "off",
    "enable_nestloop": "off",
    "default_statistics_target": "20",
    "extra_float_digits": "1",
}
# Used only where neither the server nor the user has chosen one.
WORK_MEM = "256MB"


def create_work_table(table: Sql, select: Sql, *, temporary: bool = True) -> list[str]:
    """Autovacuum never analyzes a temporary table, and would come too late for any other."""
    kind = "TEMP" if temporary else "UNLOGGED"
    return [f"CREATE {kind} TABLE {table.text} AS\n{_native(select).text}", f"ANALYZE {table.text}"]


def lock_key(schema: str) -> Sql:
    """The advisory lock that makes runs into one schema take turns."""
    return sql("hashtext('armine-sql'), hashtext({schema})", schema=_native(literal(schema)))


def create_schema(schema: str) -> str:
    return _block(_create_schema(schema))


def publish(publication: Publication) -> list[str]:
    """One statement, and so all or nothing. Views name their tables as schema.table."""
    kinds = (("TABLE", publication.tables), ("VIEW", publication.views))
    made = [
        sql(
            "({name}, {kind}, {select})",
            name=literal(key),
            kind=literal(kind),
            select=dollar_quoted(_native(select), "select"),
        )
        for kind, selects in kinds
        for key, select in selects.items()
    ]
    body = render(
        "engines/postgres/publish",
        schema=_native(literal(publication.schema)),
        lock_key=lock_key(publication.schema),
        create_schema=_create_schema(publication.schema),
        made=joined(",\n", made),
        views=commas(map(literal, sorted(publication.views))),
        outdated_views=_texts(publication.previous_views - publication.views.keys()),
        outdated_tables=_texts(publication.previous_tables - publication.tables.keys()),
    )
    return [f"DO {dollar_quoted(body, 'publish').text}"]


def _create_schema(schema: str) -> Sql:
    # IF NOT EXISTS would ask for CREATE on the database, even where the schema exists.
    return sql(
        "IF to_regnamespace({quoted}) IS NULL THEN CREATE SCHEMA {schema}; END IF;",
        quoted=_native(literal(name(schema).text)),
        schema=name(schema),
    )


def _block(statements: Sql) -> str:
    return f"DO {dollar_quoted(sql('BEGIN {s} END', s=statements), 'block').text}"


def _texts(names: frozenset[str]) -> Sql:
    return _native(sql("CAST([{names}] AS TEXT[])", names=commas(map(literal, sorted(names)))))


def _native(part: Sql) -> Sql:
    return Sql(translate(part, "postgres"))


def dollar_quoted(body: Sql, word: str) -> Sql:
    tags = (f"${word}{number or ''}$" for number in count())
    tag = next(tag for tag in tags if tag not in body.text)
    return Sql(f"{tag}\n{body.text}\n{tag}")
