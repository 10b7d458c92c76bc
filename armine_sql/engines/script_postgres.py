"""A script for PostgreSQL: one DO block, which is all or nothing whatever the client does."""

from collections.abc import Collection

from armine_sql.engines import postgres_ddl
from armine_sql.engines.base import Publication
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.script import ScriptEngine
from armine_sql.templates import Sql, joined, literal, name, sql


class PostgresScript(ScriptEngine):
    dialect = Dialect("postgres")
    clock = "(now() AT TIME ZONE 'UTC')"

    def script(self, header: Sql) -> Sql:
        settings = (
            sql("SET LOCAL {key} = {value};", key=Sql(key), value=literal(value))
            for key, value in postgres_ddl.SETTINGS.items()
        )
        block = self._render(
            "block",
            settings=joined("\n", settings),
            work_mem=literal(postgres_ddl.WORK_MEM),
            body=self._body(),
        )
        return self._render("script", header=header, block=postgres_ddl.dollar_quoted(block, "run"))

    def claim(self, schema: str, names: Collection[str], format_version: int) -> None:
        self._write("take_turn", lock_key=postgres_ddl.lock_key(schema))
        super().claim(schema, names, format_version)

    def type_name(self, column: Sql) -> Sql:
        return self.verbatim(self._render("type_name", column=column).text)

    def compare_by_bytes(self, table: Sql, column: Sql) -> None:
        self._write("by_bytes", table=table, column=column)

    def publish(self, publication: Publication) -> None:
        self._add(postgres_ddl.publish(publication))
        self._clear_up()

    def _work_name(self, table: str) -> Sql:
        return name("pg_temp", table)

    def _create(self, table: Sql, select: Sql) -> list[str]:
        return postgres_ddl.create_work_table(table, select)
