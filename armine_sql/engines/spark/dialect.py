"""Spark's dialect, and the statements that publish results there.

Spark has no transactions. Each run writes its tables under names of its own, a generation, and
only then points the views at them. A stored table's usual name is a view of the newest.
"""

import re

from armine_sql.engines.publication import OWN_PREFIX, Publication
from armine_sql.engines.spark.spelling import RULES
from armine_sql.engines.translation import TranslatedDialect
from armine_sql.templates import Sql, name

_OF_A_GENERATION = re.compile(rf"{OWN_PREFIX}\w+__\w+")


class SparkDialect(TranslatedDialect):
    name = "spark"
    rules = RULES
    clock = "convert_timezone('UTC', localtimestamp())"
    plain_text = "collate(x, 'UTF8_BINARY')"
    resource_advice = "On Spark, size the executors when you start the session."
    packs_pairs = False  # its unique ids take more than 31 bits

    def __init__(self, generation: str) -> None:
        self.generation = generation

    def quoted(self, *parts: str) -> Sql:
        return self.native(name(*parts))

    def of_generation(self, table: str) -> str:
        return f"{table}__{self.generation}"

    def stored(self, schema: str, table: str) -> Sql:
        return name(schema, self.of_generation(table))

    def work_table(self, step: str) -> Sql:
        return super().work_table(f"{step}_{self.generation}")

    def switch_views(self, publication: Publication) -> dict[str, Sql]:
        """The statement for each view. One reads a single generation, so is never half switched."""
        outdated = publication.outdated("view") + publication.outdated("table")
        return {
            view: self.render("catalog#switch", publication=publication, view=view)
            for view in (*publication.tables, *publication.views, *outdated)
        }


def is_generation(table: str) -> bool:
    return bool(_OF_A_GENERATION.fullmatch(table))
