"""The stored itemsets, linked to their subsets."""

from armine_sql.mining.levels import links
from armine_sql.store.format import Layout
from armine_sql.templates import Sql, sql


def stored_links(layout: Layout) -> Sql:
    """Each stored itemset beside each subset that lacks one of its items."""
    itemsets = layout.stored("itemsets")
    singles = sql("(SELECT * FROM {itemsets} WHERE size = 1)", itemsets=itemsets)
    return links(itemsets, singles, itemsets, segmented=bool(layout.by))
