"""A script for PostgreSQL: one DO block, which is all or nothing whatever the client does."""

from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.publication import Publication
from armine_sql.engines.script import Script
from armine_sql.templates import Sql


class PostgresScript(Script):
    dialect: PostgresDialect = PostgresDialect()

    def script(self, header: Sql) -> Sql:
        block = self.dialect.block(self.dialect.render("script#block", body=self._body()), "run")
        return self.dialect.render("script#script", header=header, block=Sql(block))

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        self._write("by_bytes", table=table, column=column)
        super().check_plain(table, column, what, enums=enums)

    def publish(self, publication: Publication) -> None:
        self._add([self.dialect.publish(publication)])
        self._clear_up()
