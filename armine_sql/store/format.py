"""The stored format: the names of its tables, and what differs from one run's to another's."""

from collections.abc import Callable
from dataclasses import dataclass, field

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.store.measures.catalogue import MEASURED_COLUMNS
from armine_sql.store.measures.expressions import expression, terms
from armine_sql.templates import Sql, render_for, sql

FORMAT_VERSION = 2
TABLES = (
    "objects",
    "segments",
    "basket_sizes",
    "items",
    "profiles",
    "ancestors",
    "itemsets",
    "rules",
    "passes",
    "run",
)
_RULE_COLUMNS = sql(
    "rule_id, itemset_id, antecedent_id, consequent_id, segment_id, antecedent_size, "
    "consequent_size, support_count, antecedent_support_count, consequent_support_count, baskets"
)
_MEASURING = {
    "formula": expression,
    "rule_columns": _RULE_COLUMNS,
    "measured_columns": MEASURED_COLUMNS,
}
VALUE_COLUMNS = ("item_value", "basket_value")


@dataclass(frozen=True)
class Layout:
    """`table` turns the name of a stored table into SQL."""

    table: Callable[[str], Sql] = field(compare=False)
    by: str | None = None
    labelled: bool = False
    valued: bool = False
    taxonomy: bool = False
    levelled: bool = False  # items have a level and a key
    narrowed: bool = False  # a pattern kept frequent items out of the search
    condensed: bool = False
    customer: str | None = None
    dialect: str = "duckdb"
    format_version: int = FORMAT_VERSION  # format 1 has no profiles

    def stored(self, table: str) -> Sql:
        return self.table(OWN_PREFIX + table)

    @property
    def tables(self) -> dict[str, Sql]:
        """Every stored table, as holes for a template."""
        return {table: self.stored(table) for table in TABLES + ("closed",) * self.condensed}

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template. It also sees the stored tables, these fields and `formula(measure)`."""
        known = vars(self) | self.tables | _MEASURING | {"terms": terms()}
        return render_for(self.dialect, template, **known | holes)
