"""The stored format: the names of its tables, and what differs from one run's to another's."""

from collections.abc import Callable
from dataclasses import dataclass, field

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.store.measures.expressions import expression
from armine_sql.templates import Sql, render_for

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
VALUE_COLUMNS = ("item_value", "basket_value")


@dataclass(frozen=True)
class Layout:
    """`table` turns the name of a stored table into SQL."""

    table: Callable[[str], Sql] = field(compare=False)
    by: str | None = None
    labelled: bool = False
    valued: bool = False
    taxonomy: bool = False
    narrowed: bool = False  # a pattern kept frequent items out of the search
    condensed: bool = False
    dialect: str = "duckdb"

    def stored(self, table: str) -> Sql:
        return self.table(OWN_PREFIX + table)

    @property
    def tables(self) -> dict[str, Sql]:
        """Every stored table, as holes for a template."""
        return {table: self.stored(table) for table in TABLES + ("closed",) * self.condensed}

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template. It also sees the stored tables, these fields and `formula(measure)`."""
        known = vars(self) | self.tables | {"formula": expression}
        return render_for(self.dialect, template, **known | holes)
