"""Spark's dialect, and the statements that publish results there.

Spark has no transactions. Each run writes its tables under names of its own, a generation, and
only then points the views at them. A stored table's usual name is a view of the newest.
"""

import re
import secrets

from armine_sql.engines.publication import OWN_PREFIX, REGISTER, Publication
from armine_sql.engines.spark.spelling import RULES
from armine_sql.engines.translation import TranslatedDialect
from armine_sql.templates import Sql, name, sql

_OF_A_GENERATION = re.compile(rf"{OWN_PREFIX}\w+__\w+")
_ANY_GENERATION = secrets.token_hex(4)


class SparkDialect(TranslatedDialect):
    name = "spark"
    rules = RULES
    clock = "convert_timezone('UTC', localtimestamp())"
    plain_text = "collate(x, 'UTF8_BINARY')"
    resource_advice = "On Spark, size the executors when you start the session."
    packs_pairs = False  # its unique ids take more than 31 bits

    def __init__(self, generation: str) -> None:
        self.generation = generation

    def native(self, ours: Sql) -> Sql:
        """Runs differ in little but their tables' names, and so can share their translations."""
        shared = Sql(ours.text.replace(f'_{self.generation}"', f'_{_ANY_GENERATION}"'))
        return Sql(super().native(shared).text.replace(_ANY_GENERATION, self.generation))

    def quoted(self, *parts: str) -> Sql:
        return self.native(name(*parts))

    def of_generation(self, table: str) -> str:
        return f"{table}__{self.generation}"

    def stored(self, schema: str, table: str) -> Sql:
        return name(schema, self.of_generation(table))

    def work_table(self, step: str) -> Sql:
        return super().work_table(f"{step}_{self.generation}")

    def views(self, publication: Publication) -> dict[str, Sql]:
        """The SELECT of each but the register. One reads a single generation, never two."""
        fronts = {
            table: sql("SELECT * FROM {table}", table=self.stored(publication.schema, table))
            for table in publication.tables
            if table != REGISTER
        }
        return {view: self.native(one) for view, one in {**fronts, **publication.views}.items()}

    def register(self, schema: str) -> Sql:
        return self.render("catalog#register", schema=schema)

    def is_busy(self, schema: str) -> str:
        return (
            f"Another run is publishing in {schema}. Run this again later. "
            f"If that run was killed, first DROP VIEW {schema}.{OWN_PREFIX}turn."
        )


def is_generation(table: str) -> bool:
    return bool(_OF_A_GENERATION.fullmatch(table))
