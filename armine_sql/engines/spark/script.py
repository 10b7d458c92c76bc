"""A script for Spark: one compound statement, which stops at its first error.

Spark has neither transactions nor temporary tables. So each time the script runs, it draws a
name for its generation, which goes into the name of every table that it writes.
"""

from armine_sql.engines.base import WORK_PREFIX, Table
from armine_sql.engines.publication import Claim, Publication
from armine_sql.engines.script import Script
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.templates import Sql, literal, sql


class SparkScript(Script):
    # This stands in the text of a view until the script puts in the real generation.
    dialect: SparkDialect = SparkDialect(generation="this_generation")

    def __init__(self) -> None:
        super().__init__()
        self._schema = ""
        self._steps: set[str] = set()

    def script(self, header: Sql) -> Sql:
        return self.dialect.render(
            "script#script",
            header=header,
            schema=Sql(self._schema),
            work=self._start_of(WORK_PREFIX),
            body=self._body(),
            steps=sorted(self._steps),
        )

    def claim(self, claim: Claim) -> dict[str, str]:
        self._schema = self.dialect.quoted(claim.schema)
        return super().claim(claim)

    def publish(self, publication: Publication) -> None:
        starts = {table: self._start_of(f"{table}__") for table in publication.tables}
        for table, select in publication.tables.items():
            self._create(self._named(sql("{start} || _run", start=starts[table])), select)
        self.heading("Switching the views")
        statements = map(_as_string, self.dialect.switch_views(publication).values())
        self._write("switch", statements=statements, starts=starts.values())

    def drop(self, *tables: Table) -> None:
        """Work tables are on disk, and all go at the end."""

    def _work_table(self, step: str) -> Sql:
        self._steps.add(step)
        return self._named(sql("_work || {step}", step=literal(step)))

    def _start_of(self, table: str) -> Sql:
        """As a string, the start of a full name that the script completes."""
        return self.dialect.text(f"{self._schema}.{table}")

    def _named(self, text: Sql) -> Sql:
        return self.verbatim(f"IDENTIFIER({text.text})")


def _as_string(statement: str) -> Sql:
    """Unlike a translated literal, this keeps its line breaks."""
    return Sql("'" + statement.replace("\\", "\\\\").replace("'", "\\'") + "'")
