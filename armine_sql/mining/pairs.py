"""Pass 2: count the pairs in each basket directly, with no table of candidates."""

from armine_sql.engines.base import Table
from armine_sql.mining.costs import pair_slots
from armine_sql.mining.counting import basket_items
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.shape import Shape
from armine_sql.templates import NOTHING, Sql, render, sql, when

# Up to this many more pairs, it is cheaper to repeat a merged basket than to add weights.
_REPEATED = 1.1


def by_join(items: Level, base: Table) -> Sql:
    return render("mining/pairs/by_join", basket_items=base, items=items.table)


def by_unnest(job: Job, merged: Table, shape: Shape) -> tuple[Sql, int]:
    """A SELECT of (code1, code2, support_count), and the slots of the array that it counts in."""
    longest = shape.longest_ordinary
    giant_weight = sum(size.weight for size in shape.sizes if size.items > longest)
    least = shape.least_count - giant_weight
    if job.is_tuned:
        slots = pair_slots(shape, least, job.engine.array_slots())
        pairs = _tuned(merged, shape, least, slots)
    else:
        slots = 0
        pairs = job.render("mining/pairs/by_unnest", baskets=merged, longest=longest, least=least)
    if giant_weight:
        giants = basket_items(job.engine, "giant_items", merged, shortest=longest + 1)
        pairs = render("mining/pairs/with_giants", pairs=pairs, found=look_up(sql("pair"), giants))
    return pairs, slots


def look_up(pairs: Sql, items: Table) -> Sql:
    return render("mining/pairs/look_up", pairs=pairs, basket_items=items)


def _tuned(merged: Table, shape: Shape, least: int, slots: int) -> Sql:
    repeated = shape.weighted_pairs <= shape.pairs * _REPEATED
    total = sql("count(*)" if repeated else "sum(weight)")
    holes = {
        "each": _each(merged, shape, repeated=repeated),
        "total": total,
        "least": sql("{n}", n=least),
    }
    screen = NOTHING
    if slots:
        counted = render("mining/pairs/in_array", slots=slots, **holes)
        if slots == shape.triangle:
            return render("mining/pairs/from_slots", slots=counted, last_code=shape.last_code)
        screen = render("mining/pairs/screen", slots=counted, count=slots)
    return render("mining/pairs/in_hash_table", screen=screen, **holes)


def _each(merged: Table, shape: Shape, *, repeated: bool) -> Sql:
    return render(
        "mining/pairs/each",
        baskets=merged,
        weight=sql(
            "unnest(range(weight)) AS weight" if repeated else "CAST(weight AS DOUBLE) AS weight"
        ),
        longest=shape.longest_ordinary,
        last_code=shape.last_code,
        key_type=sql("INTEGER" if 2 * shape.triangle + shape.last_code < 2**31 else "BIGINT"),
        partners=sql("codes[i + 1:]" if shape.can_slice else "codes"),
        ordered=when(not shape.can_slice, "WHERE code1 < code2"),
    )
