"""--value: what the baskets that hold each itemset are worth."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.job import Job
from armine_sql.mining.levels import as_itemsets, members
from armine_sql.templates import Sql, commas, render, sql, subquery, union, when


def find_values(job: Job, baskets: Baskets, itemsets: Itemsets) -> Sql:
    """(id, item_value, basket_value) for each itemset."""
    job.report("Values")
    engine, lines = job.engine, baskets.lines
    select = render(
        "mining/values/lines",
        lines=lines.rows,
        key=lines.key,
        tids=commas(lines.tids),
        segment=lines.segment,
        has_tid=lines.has_tid,
        codes=baskets.codes.table,
        same_item=lines.same_item,
    )
    valued = engine.build("valued_lines", select)
    sold_as = _sold_as(job, baskets, itemsets)
    base = cover = engine.build(
        "value_cover1", render("mining/values/base", lines=valued, sold_as=sold_as)
    )
    found = []
    for level in itemsets.found:
        if level.k > 1:
            select = render("mining/values/cover", level=level.table, cover=cover, base=base)
            outdated, cover = cover, engine.build(f"value_cover{level.k}", select)
            if outdated != base:
                engine.drop(outdated)
        select = render(
            "mining/values/sums",
            cover=cover,
            members=members(subquery(as_itemsets(level.table))),
            sold_as=sold_as,
            lines=valued,
        )
        found.append(sql("SELECT * FROM {t}", t=engine.build(f"values{level.k}", select)))
    return subquery(union(found))


def _sold_as(job: Job, baskets: Baskets, itemsets: Itemsets) -> Table:
    """The codes of the lines that each frequent item stands for: its own and its descendants'."""
    descendants = sql("")
    if baskets.lineage:
        descendants = render(
            "mining/values/descendants",
            items=itemsets.items.table,
            lineage=baskets.lineage,
            codes=baskets.codes.table,
        )
    select = sql(
        "SELECT item_id, code AS item_code, code FROM {items}{descendants}",
        items=itemsets.items.table,
        descendants=when(descendants, "\nUNION\n{select}", select=descendants),
    )
    return job.engine.build("sold_as", select)
