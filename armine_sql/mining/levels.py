"""A level Lk: the join and prune steps that make C(k+1) from it, and keeping the next."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.job import row_count, total
from armine_sql.templates import NOTHING, Hole, Sql, render, sql, subquery, union


@dataclass(frozen=True)
class Level:
    """The frequent itemsets of k items.

    Each is its prefix and one more item, whose code is the highest. A generator's `subset_ids` are
    its other subsets of k - 1 items. Any other itemset lists just one, which has the same support.
    """

    k: int
    table: Table
    candidates: Hole | None  # None where the candidates were never listed
    counting: str
    seconds: float
    batch: Table | None = None  # where it shares a table with other levels


def apriori_gen(previous: Sql, k: int | None, permitted: Sql, in_chunk: Sql = NOTHING) -> Sql:
    """The candidates of k items, or of any size, from the level below them."""
    return render(
        "mining/candidates",
        previous=previous,
        permitted=permitted,
        in_chunk=in_chunk,
        one_subset=sql("[id]" if k == 2 else "[id, sibling_id]"),
        regrouped=NOTHING if k in (2, 3) else render("mining/regrouped"),
    )


def frequent(singles: Level, previous: Sql, counted: Sql, last_id: Hole, limit: Sql) -> Sql:
    """The level after `previous`, from its candidates with their supports."""
    holes = {"previous": previous, "counted": counted, "last_id": last_id, "limit": limit}
    return render("mining/frequent", singles=singles.table, **holes)


def last_id(levels: list[Level]) -> Hole:
    """The highest id in these levels; the next level's ids follow it."""
    return total((row_count(level.table), 1) for level in levels)


def as_itemsets(table: Table) -> Sql:
    """A SELECT of the itemsets in a level's table, under the stored columns' names."""
    return sql(
        "SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids"
        "\nFROM {table} AS level WHERE id IS NOT NULL",
        table=table,
    )


def all_itemsets(levels: list[Level]) -> Sql:
    """The levels as one relation."""
    tables = dict.fromkeys(level.batch or level.table for level in levels)
    return subquery(union(map(as_itemsets, tables)))


def members(itemsets: Sql) -> Sql:
    """(id, item_id) for each item of each itemset."""
    return sql(
        "(SELECT itemset_id AS id, unnest(item_ids) AS item_id FROM {t} AS itemset)", t=itemsets
    )


def in_segment(found: Sql, a: Sql, b: Sql) -> Sql:
    """`a` and `b` share a segment. Naming both keeps a planner from joining on that alone."""
    return sql("AND {x}.segment_id = least({a}.segment_id, {b}.segment_id)", x=found, a=a, b=b)


def links(whole: Sql, singles: Sql, itemsets: Sql, *, segmented: bool) -> Sql:
    """Each itemset of `whole` beside each of its subsets in `itemsets` that lacks one item."""
    select = render(
        "mining/links",
        whole=whole,
        singles=singles,
        itemsets=itemsets,
        same_segment=in_segment(sql("subset"), sql("link"), sql("item")) if segmented else NOTHING,
    )
    return subquery(select)
