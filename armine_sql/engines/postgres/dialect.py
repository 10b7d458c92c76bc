"""PostgreSQL's dialect: its settings, and the statements that store work and publish results."""

from collections.abc import Mapping
from itertools import count

from armine_sql.engines.postgres.spelling import SPELLING
from armine_sql.engines.publication import Publication
from armine_sql.engines.translation import TranslatedDialect
from armine_sql.templates import Sql, name, sql

_SETTINGS = {
    "jit": "off",  # compiling costs more than it saves here
    "enable_nestloop": "off",  # ruinous on work tables, which have no indexes
    "default_statistics_target": "20",
    "extra_float_digits": "1",  # or two doubles could read as the same text
}


class PostgresDialect(TranslatedDialect):
    name = "postgres"
    spelling = SPELLING
    clock = "(now() AT TIME ZONE 'UTC')"
    resource_advice = "On PostgreSQL, set work_mem for the role or the connection."
    settings: Mapping[str, str] = _SETTINGS
    work_mem = "256MB"  # used only where neither the server nor the user has chosen one
    work_schema: str | None = None  # for a role that may not make temporary tables

    def work_table(self, bare: str) -> Sql:
        return name(self.work_schema or "pg_temp", bare)

    def create(self, table: Sql, select: Sql) -> list[str]:
        """Autovacuum never analyzes a temporary table, and would come too late for any other."""
        kind = "UNLOGGED" if self.work_schema else "TEMP"
        create = f"CREATE {kind} TABLE {table.text} AS\n{self.native(select).text}"
        return [create, f"ANALYZE {table.text}"]

    def insert(self, table: Sql, select: Sql) -> list[str]:
        return [*super().insert(table, select), f"ANALYZE {table.text}"]

    def lock_key(self, schema: str) -> Sql:
        """The advisory lock that makes runs into one schema take turns."""
        return sql("hashtext('armine-sql'), hashtext({schema})", schema=self.text(schema))

    def create_schema(self, schema: str) -> str:
        return self.block(self.render("catalog#create_schema", schema=schema), "schema")

    def publish(self, publication: Publication) -> str:
        """One statement, and so all or nothing."""
        return self.block(self.render("publish", publication=publication), "publish")

    def block(self, body: Sql, word: str) -> str:
        return f"DO {self.dollar_quoted(body, word).text}"

    def dollar_quoted(self, body: Sql, word: str) -> Sql:
        tags = (f"${word}{number or ''}$" for number in count())
        tag = next(tag for tag in tags if tag not in body.text)
        return Sql(f"{tag}\n{body.text}\n{tag}")
