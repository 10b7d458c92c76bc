"""The SELECT behind each public view, from sql/store/views.sql."""

from functools import lru_cache

from armine_sql.errors import OptionError
from armine_sql.store.format import Layout
from armine_sql.store.measures.catalogue import MEASURES
from armine_sql.store.measures.lattice import stored_links
from armine_sql.templates import Sql

VIEWS = (
    *("rules", "pairs", "itemsets", "closed_itemsets", "maximal_itemsets", "generator_itemsets"),
    *("items", "rule_items", "passes", "run", "rule_measures", "measures", "significant_rules"),
    *("significant_pairs", "segments"),
)
# Every other column of a view that gains the segment's.
_TAKEN = {
    *("rule_id", "rule_key", "antecedent", "consequent", "side", "redundant", "p_value"),
    *("antecedent_text", "antecedent_size", "antecedent_support_count", "support_count"),
    *("consequent_text", "consequent_size", "consequent_support_count"),
    *("itemset_id", "items", "size", "item", "label", "item_value", "basket_value"),
    *("baskets", "min_count", "itemsets", "rules", "f11", "f10", "f01", "f00"),
    *("significant", "items_text", "customers"),
}
NARROWED = (
    "A template narrowed this run, so not every frequent itemset was counted. Run without "
    "--antecedent, --consequent and --contains to get closed, maximal and generator itemsets."
)
CONDENSED = (
    "This run is --condensed, so it did not count every frequent itemset. Read closed_itemsets, "
    "maximal_itemsets or generator_itemsets, which are whole, or run without --condensed."
)
CUT_SHORT = (
    "--max-len cut this condensed run short, so its closed, maximal and generator itemsets are "
    "not whole. Run without --max-len to get them."
)


def views(layout: Layout) -> dict[str, Sql]:
    return dict(_rendered(layout, tuple(layout.tables.values())))


@lru_cache(maxsize=32)
def _rendered(layout: Layout, tables: tuple[Sql, ...]) -> dict[str, Sql]:
    """Layouts are equal wherever their tables are, so `tables` is part of the cache's key."""
    holes = {
        "links": stored_links(layout),
        "lacking_one": stored_links(layout, "lacking_one"),
        "why_not": NARROWED,
        "not_all": CONDENSED,
        "cut_short": CUT_SHORT,
        "catalogue": [measure.row for measure in MEASURES.values()],
    }
    wanted = (view for view in VIEWS if layout.by or view != "segments")
    return {view: layout.render(f"store/views#{view}", **holes) for view in wanted}


def check_segment_column(column: str, *, levelled: bool) -> None:
    if column.lower() in (*_TAKEN, *MEASURES, *("level", "key") * levelled):
        raise OptionError(
            f"--by {column} clashes with a column of the views. Rename it, as in "
            f"--by '{column} AS segment'."
        )
