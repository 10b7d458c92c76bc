"""Test a run's rules while it is still mining, for --top with --significant."""

from dataclasses import dataclass, replace

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.extensions.customers import count_customers
from armine_sql.mining.extensions.profiles import find_profiles
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.store.format import Layout
from armine_sql.templates import Sql


@dataclass
class Sieve:
    """It keeps the best significant rule of each itemset. Work tables stand in for stored ones."""

    job: Job
    layout: Layout
    _last: tuple[Itemsets, dict[str, Sql]] | None = None

    def __call__(self, baskets: Baskets, itemsets: Itemsets, rules: Sql) -> Sql:
        if self._last is None or self._last[0] is not itemsets:
            self._last = itemsets, self._tables(baskets, itemsets)
        tables = self._last[1] | {"rules": rules}
        layout = replace(self.layout, table=lambda key: tables.get(key[len(OWN_PREFIX) :], Sql("")))
        return layout.render("store/best#significant")

    def _tables(self, baskets: Baskets, itemsets: Itemsets) -> dict[str, Sql]:
        job, items, customers = self.job, itemsets.items, None
        if self.layout.customer:
            customers = count_customers(job, baskets, itemsets)
        holes = {"baskets": baskets, "items": items, "rows": itemsets.rows, "customers": customers}
        selects = {
            table: job.engine.render(f"store/tables#{table}", **holes)
            for table in ("basket_sizes", "ancestors", "tested_itemsets")
        }
        selects["itemsets"] = selects.pop("tested_itemsets")
        selects["profiles"] = find_profiles(job, baskets, items)
        built: dict[str, Sql] = {key: job.build(key, one) for key, one in selects.items()}
        return built | {"segments": items.segments}
