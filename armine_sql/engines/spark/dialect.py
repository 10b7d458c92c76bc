"""Spark's dialect, and the statements that publish results there.

Spark has no transactions. Each run writes its tables under names of its own, a generation, and
only then points the views at them. A stored table's usual name is a view of the newest.
"""

import re

from armine_sql.engines.publication import OWN_PREFIX, REGISTER, Publication
from armine_sql.engines.spark.spelling import SPELLING
from armine_sql.engines.translation import TranslatedDialect
from armine_sql.templates import Sql, literal, name, sql

_OF_A_GENERATION = re.compile(rf"{OWN_PREFIX}\w+__\w+")


class SparkDialect(TranslatedDialect):
    name = "spark"
    spelling = SPELLING
    clock = "convert_timezone('UTC', localtimestamp())"
    plain_text = "collate(x, 'UTF8_BINARY')"
    resource_advice = "On Spark, size the executors when you start the session."
    packs_pairs = False  # its unique ids take more than 31 bits

    def __init__(self, generation: str) -> None:
        self.generation = generation

    def quoted(self, *parts: str) -> str:
        return self.native(name(*parts)).text

    def of_generation(self, table: str) -> str:
        return f"{table}__{self.generation}"

    def stored(self, schema: str, table: str) -> Sql:
        return name(schema, self.of_generation(table))

    def create(self, table: Sql, select: Sql) -> list[str]:
        return [f"CREATE TABLE {self.native(table).text} AS\n{self.native(select).text}"]

    def switch_views(self, publication: Publication) -> dict[str, str]:
        """The statement for each view. One reads a single generation, so is never half switched."""
        schema = publication.schema
        fronts = {
            table: sql("SELECT * FROM {table}", table=self.stored(schema, table))
            for table in publication.tables
        }
        # A script cannot read a view's text, and learns here which generation it replaces.
        fronts[REGISTER] = sql(
            "SELECT *, {generation} AS generation FROM {table}",
            generation=literal(self.generation),
            table=self.stored(schema, REGISTER),
        )
        outdated = publication.outdated("view") + publication.outdated("table")
        return {
            view: f"CREATE OR REPLACE VIEW {self.quoted(schema, view)} AS\n{self.native(one).text}"
            for view, one in {**fronts, **publication.views}.items()
        } | {view: f"DROP VIEW IF EXISTS {self.quoted(schema, view)}" for view in outdated}


def is_generation(table: str) -> bool:
    return bool(_OF_A_GENERATION.fullmatch(table))
