"""A script for Spark: one compound statement, which stops at its first error.

Spark has neither transactions nor temporary tables. So each time the script runs, it draws a
name for its generation, which goes into the name of every table that it writes.
"""

from armine_sql.engines.base import Table
from armine_sql.engines.dialect import WORK_PREFIX
from armine_sql.engines.publication import Claim, Publication
from armine_sql.engines.script import Script
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.templates import Sql, literal


class _Dialect(SparkDialect):
    def work_table(self, step: str) -> Sql:
        return self.verbatim(f"IDENTIFIER(_work || {literal(step).text})")


class SparkScript(Script):
    dialect: SparkDialect

    def __init__(self) -> None:
        # This stands in the text of a view until the script puts in the real generation.
        super().__init__(_Dialect(generation="this_generation"))
        self._schema = Sql("")

    def script(self, header: Sql, **holes: object) -> Sql:
        work = self._start_of(WORK_PREFIX)
        return super().script(header, schema=self._schema, work=work, tables=self._work.values())

    def claim(self, claim: Claim) -> dict[str, str]:
        self._schema = self.dialect.quoted(claim.schema)
        return super().claim(claim)

    def publish(self, publication: Publication) -> None:
        starts = {table: self._start_of(f"{table}__") for table in publication.tables}
        for table, select in publication.tables.items():
            self._create(self.verbatim(f"IDENTIFIER({starts[table].text} || _run)"), select)
        self.heading("Switching the views")
        statements = map(_as_string, self.dialect.switch_views(publication).values())
        self._write("switch", statements=statements, starts=starts.values())

    def drop(self, *tables: Table) -> None:
        """Work tables are on disk, and all go at the end."""

    def _start_of(self, table: str) -> Sql:
        """As a string, the start of a full name that the script completes."""
        return self.dialect.text(f"{self._schema.text}.{table}")


def _as_string(statement: Sql) -> Sql:
    """Unlike a translated literal, this keeps its line breaks."""
    return Sql("'" + statement.text.replace("\\", "\\\\").replace("'", "\\'") + "'")
