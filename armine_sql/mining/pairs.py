"""Pass 2: count the pairs in each basket directly, with no table of candidates."""

from math import ceil

from armine_sql.engines.base import Table
from armine_sql.mining import costs
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.shape import Shape
from armine_sql.mining.words import WORD, packed, shared_bits
from armine_sql.templates import NOTHING, Hole, Sql, render, sql, when

# Up to this many more pairs, it is cheaper to repeat a merged basket than to add weights.
_REPEATED = 1.1


def by_join(items: Level, base: Table) -> Sql:
    return render("mining/pairs/by_join", basket_items=base, items=items.table)


def by_unnest(job: Job, merged: Table, shape: Shape) -> tuple[Sql, int]:
    """A SELECT of (code1, code2, support_count), and the slots of the array that it counts in."""
    ordinary = costs.baskets_to_enumerate(shape)
    giants = shape.weight - ordinary.weight
    least, longest = shape.least_count - giants, ordinary.longest
    if job.is_tuned:
        slots = costs.pair_slots(ordinary, least, job.engine.array_slots())
        pairs = _tuned(merged, ordinary, least, slots)
    else:
        slots = 0
        pairs = job.render("mining/pairs/by_unnest", baskets=merged, longest=longest, least=least)
    if giants:
        width = ceil(giants / WORD)
        pairs = render(
            "mining/pairs/with_giants",
            pairs=pairs,
            baskets=merged,
            longest=longest,
            packed_words=packed(width),
            bits=shared_bits(width, sql("a"), sql("b")),
        )
    return pairs, slots


def _tuned(merged: Table, shape: Shape, least: int, slots: int) -> Sql:
    repeated = shape.weighted_pairs <= shape.pairs * _REPEATED
    holes: dict[str, Hole] = {
        "each": _each(merged, shape, repeated=repeated),
        "total": sql("count(*)" if repeated else "sum(weight)"),
        "least": least,
    }
    screen = NOTHING
    if slots:
        counted = render("mining/pairs/in_array", slots=slots, **holes)
        if slots == shape.triangle:
            return render("mining/pairs/from_slots", slots=counted, last_code=shape.last_code)
        screen = render("mining/pairs/screen", slots=counted, count=slots)
    return render("mining/pairs/in_hash_table", screen=screen, **holes)


def _each(merged: Table, shape: Shape, *, repeated: bool) -> Sql:
    weight = sql("unnest(range(weight))" if repeated else "CAST(weight AS DOUBLE)")
    return render(
        "mining/pairs/each",
        baskets=merged,
        weight=weight,
        longest=shape.longest,
        last_code=shape.last_code,
        key_type=sql("INTEGER" if 2 * shape.triangle + shape.last_code < 2**31 else "BIGINT"),
        partners=sql("codes" if shape.too_long_to_slice else "codes[i + 1:]"),
        ordered=when(shape.too_long_to_slice, "WHERE code1 < code2"),
    )
