"""The stored format: the names of its tables, and what differs from one run's to another's."""

from collections.abc import Callable
from dataclasses import dataclass

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.templates import Sql

FORMAT_VERSION = 1
TABLES = (
    "objects",
    "segments",
    "basket_sizes",
    "items",
    "ancestors",
    "itemsets",
    "rules",
    "passes",
    "run",
)


@dataclass(frozen=True)
class Layout:
    """`table` turns the name of a stored table into SQL."""

    table: Callable[[str], Sql]
    by: str | None = None
    labelled: bool = False
    valued: bool = False
    taxonomy: bool = False
    narrowed: bool = False  # a template kept frequent items out of the search
    dialect: str = "duckdb"

    def stored(self, table: str) -> Sql:
        return self.table(OWN_PREFIX + table)

    @property
    def tables(self) -> dict[str, Sql]:
        """Every stored table, as holes for a template."""
        return {table: self.stored(table) for table in TABLES}
