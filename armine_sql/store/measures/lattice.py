"""Set rules beside their simpler rules, whose counts are among the stored itemsets."""

from armine_sql.mining.levels import links
from armine_sql.store.format import Layout
from armine_sql.templates import Hole, Sql, render_for, sql, subquery, union


def fill(layout: Layout, template: str, /, **holes: Hole) -> Sql:
    """A template of the measures. Each stored table is a hole, unless `holes` stands in for it."""
    return render_for(layout.dialect, f"store/measures/{template}", **(layout.tables | holes))


def stored_links(layout: Layout) -> Sql:
    """Each stored itemset beside each subset that lacks one of its items."""
    itemsets = layout.stored("itemsets")
    singles = sql("(SELECT * FROM {itemsets} WHERE size = 1)", itemsets=itemsets)
    return links(itemsets, singles, itemsets, segmented=bool(layout.by))


def claims(layout: Layout, rules: Sql, side: Sql) -> Sql:
    """Stored rules, read with the itemset whose id is `side` as their antecedent."""
    return fill(layout, "claims", rules=rules, side=side)


def comparisons(layout: Layout, claims: Sql, item: Sql, *changes: str) -> Sql:
    """Compare claims with those that "drops" or "replacements" of an item turn them into."""
    return fill(
        layout,
        "comparison",
        claims=sql("SELECT *, {item} AS item_id FROM {c} AS claim", item=item, c=subquery(claims)),
        changes=union(fill(layout, change) for change in changes),
    )
