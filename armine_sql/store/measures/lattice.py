"""The stored itemsets, linked to their subsets."""

from armine_sql.store.format import Layout
from armine_sql.templates import Sql, render, sql


def stored_links(layout: Layout, block: str = "links") -> Sql:
    """Each stored itemset beside each subset that lacks one of its items."""
    itemsets = layout.stored("itemsets")
    singles = sql("(SELECT * FROM {itemsets} WHERE size = 1)", itemsets=itemsets)
    relations = {"whole": itemsets, "singles": singles, "itemsets": itemsets}
    return render(f"mining/subsets#{block}", segmented=bool(layout.by), **relations)
