"""Pass 2: count the pairs in each basket directly, with no table of candidates."""

from armine_sql.engines.base import Table
from armine_sql.mining.counting import basket_items
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.shape import Shape
from armine_sql.templates import Sql, render, sql, when

# A slice of a list is a copy, and the engine holds thousands at once.
LONGEST_SLICED = 2_000
_MOST_GIANTS = 64


def by_join(items: Level, base: Table) -> Sql:
    pairs = render("mining/pairs/by_join", basket_items=base, items=items.table)
    return render("mining/pairs/counted", pairs=pairs, items=items.table)


def by_unnest(job: Job, items: Level, merged: Table, shape: Shape) -> Sql:
    longest = longest_ordinary(shape)
    giant_weight = sum(size.weight for size in shape.sizes if size.items > longest)
    small_keys, sliced = key_count(shape) < 2**31, longest <= LONGEST_SLICED
    pairs = job.render(
        "mining/pairs/by_unnest",
        baskets=merged,
        longest=longest,
        first_code=shape.first_code,
        span=shape.span,
        keys=key_count(shape),
        key_type=sql("UINTEGER" if small_keys else "UBIGINT"),
        signed_type=sql("INTEGER" if small_keys else "BIGINT"),
        partners=sql("codes[i + 1:]" if sliced else "codes"),
        ordered=when(not sliced, "WHERE code1 < code2"),
        least=shape.least_count - giant_weight,
    )
    if giant_weight:
        giants = basket_items(job.engine, "giant_items", merged, shortest=longest + 1)
        pairs = render("mining/pairs/with_giants", pairs=pairs, found=look_up(sql("pair"), giants))
    return render("mining/pairs/counted", pairs=pairs, items=items.table)


def look_up(pairs: Sql, items: Table) -> Sql:
    return render("mining/pairs/look_up", pairs=pairs, basket_items=items)


def key_count(shape: Shape) -> int:
    """A pair's key is its first code and the distance to its second."""
    return (shape.last_code - shape.first_code + 1) * shape.span


def longest_ordinary(shape: Shape) -> int:
    """Longer baskets are giants: too long to enumerate, and too few to make a pair frequent."""
    spare = min(shape.least_count - 1, _MOST_GIANTS)
    for size in shape.sizes:
        spare -= size.weight
        if size.items <= LONGEST_SLICED or spare < 0:
            return size.items
    return 2
