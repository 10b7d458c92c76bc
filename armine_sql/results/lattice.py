"""Steps from a rule to its simpler rules, along the subset ids that each itemset stores."""

from collections.abc import Callable
from dataclasses import dataclass

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.templates import Hole, Sql, render

_TABLES = ("rules", "itemsets", "items", "segments", "basket_sizes", "ancestors", "run")


@dataclass(frozen=True)
class Lattice:
    """The stored tables of a run. `table` turns the name of one into SQL."""

    table: Callable[[str], Sql]
    taxonomy: bool = False

    def stored(self, table: str) -> Sql:
        return self.table(OWN_PREFIX + table)

    def render(self, template: str, /, **holes: Hole) -> Sql:
        """Fill a template, in which each stored table is a hole unless `holes` stands in for it."""
        tables = {key: self.stored(key) for key in _TABLES}
        return render(f"results/measures/{template}", **(tables | holes))

    def drop(self, rules: Sql, item: Sql) -> Sql:
        """Each rule, beside the rule that lacks this item of its antecedent."""
        return self.render("simpler_step", rules=rules, item=item)

    def generalize(self, rules: Sql, item: Sql) -> Sql:
        """As `drop`, and also beside each rule that holds an ancestor of the item instead."""
        steps = self.drop(rules, item)
        return self.render("general_step", steps=steps) if self.taxonomy else steps
