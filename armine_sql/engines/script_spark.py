"""A script for Spark: one compound statement, which stops at its first error.

Spark has neither transactions nor temporary tables. So each time the script runs, it draws a
name for its generation, which goes into the name of every table that it writes.
"""

from armine_sql.engines import spark_ddl
from armine_sql.engines.base import OWN_PREFIX, Publication, Table
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.script import ScriptEngine
from armine_sql.templates import Sql, commas, literal, name, sql

# Stands for the generation in the text of a view, until the script puts in the real one.
_GENERATION = "this_generation"


class SparkScript(ScriptEngine):
    dialect = Dialect("spark")
    clock = "convert_timezone('UTC', localtimestamp())"
    plain_text = "collate(x, 'UTF8_BINARY')"

    def script(self, header: Sql) -> Sql:
        return self._render(
            "script",
            header=header,
            schema=self._native(name(self._schema)),
            work=self._start_of(f"{OWN_PREFIX}work_"),
            body=self._body(),
            steps=commas(literal(_step(table)) for table in sorted(self._used)),
        )

    def stored(self, schema: str, table: str) -> Sql:
        return spark_ddl.stored(schema, table, _GENERATION)

    def publish(self, publication: Publication) -> None:
        for table, select in publication.tables.items():
            target = self._named(sql("{start} || _run", start=self._start_of(f"{table}__")))
            self._add([spark_ddl.create_table(target, select)])
        self.heading("Switching the views")
        for statement in spark_ddl.switch_views(publication, _GENERATION).values():
            quoted = statement.replace("\\", "\\\\").replace("'", "\\'")
            self._write("switch", statement=Sql(f"'{quoted}'"), mark=literal(_GENERATION))
        starts = (self._start_of(f"{table}__") for table in publication.tables)
        self._write("retire", starts=commas(starts))

    def drop(self, *tables: Table) -> None:
        """Work tables are on disk, and all go at the end."""

    def _work_name(self, table: str) -> Sql:
        return self._named(sql("_work || {step}", step=literal(_step(table))))

    def _create(self, table: Sql, select: Sql) -> list[str]:
        return [spark_ddl.create_table(table, select)]

    def _start_of(self, table: str) -> Sql:
        """As a string, the start of a full name that the script completes."""
        return self._text(f"{self._native(name(self._schema)).text}.{table}")

    def _named(self, text: Sql) -> Sql:
        return self.verbatim(f"IDENTIFIER({text.text})")


def _step(table: str) -> str:
    return table.removeprefix(f"{OWN_PREFIX}work_")
