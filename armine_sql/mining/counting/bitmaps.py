"""Count in bitmaps: for each owner of some lists, and each item, one bit a basket."""

from armine_sql.mining.counting import costs
from armine_sql.mining.counting.base import Descent
from armine_sql.mining.counting.lists import Lists
from armine_sql.mining.levels import Level
from armine_sql.templates import Hole, sql

# To sort more lists would cost more than it saves.
_MOST_SORTED = 100_000


def pack(lists: Lists, first: Level) -> Descent:
    """`first` is the level whose itemsets are each an owner and one item."""
    job, catalogue = lists.job, lists.catalogue
    span: Hole = sql("({last_code} + 1)", last_code=lists.last_code)
    least = 1
    if catalogue:
        least = catalogue.least_count
        span = catalogue.codes
    width = costs.block_width(lists.typical_owner)
    holes: dict[str, object] = {"WORD": costs.WORD, "width": width, "span": span, "least": least}
    is_dense = lists.weighted and not lists.depth and (lists.table.rows or 0) <= _MOST_SORTED
    select = job.render(
        "counting/bitmaps#pack", baskets=lists.table, alike_together=is_dense, **holes
    )
    base = job.build("bitmaps", select)
    lists.free()
    name = "projected bitmap" if lists.depth else "bitmap"
    return Descent(job, name, "bitmaps", holes | {"base": base}, first, base.rows)
