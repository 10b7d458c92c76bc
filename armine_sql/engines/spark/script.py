"""A script for Spark: one compound statement, which stops at its first error.

Spark has neither transactions nor temporary tables. So each time the script runs, it draws a
name for its generation, which goes into the name of every table that it writes.
"""

from armine_sql.engines.base import Table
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
        self._claim: Claim | None = None

    def script(self, header: Sql, **holes: object) -> Sql:
        return super().script(header, claim=self._claim, tables=self._work.values())

    def claim(self, claim: Claim) -> dict[str, str]:
        self._claim = claim
        return super().claim(claim)

    def publish(self, publication: Publication) -> None:
        schema = self.dialect.quoted(publication.schema).text
        starts = {table: self.dialect.text(f"{schema}.{table}__") for table in publication.tables}
        for table, select in publication.tables.items():
            self._create(self.verbatim(f"IDENTIFIER({starts[table].text} || _run)"), select)
        self.heading("Switching the views")
        self._write(
            "switch",
            claim=self._claim,
            selects={
                view: _as_string(one) for view, one in self.dialect.views(publication).items()
            },
            register=_as_string(self.dialect.register(publication.schema)),
            starts=starts.values(),
        )

    def drop(self, *tables: Table) -> None:
        """Work tables are on disk, and all go at the end."""


def _as_string(statement: Sql) -> Sql:
    """Unlike a translated literal, this keeps its line breaks."""
    return Sql("'" + statement.text.replace("\\", "\\\\").replace("'", "\\'") + "'")
