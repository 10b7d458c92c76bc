"""Pack baskets into bitmaps: one set for all itemsets, or one for each first item."""

from collections.abc import Iterator
from math import ceil

from armine_sql.engines.base import Table
from armine_sql.mining.chunks import build_from, row_ranges
from armine_sql.mining.counting import Counter, basket_items, item_cover
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.shape import LONGEST_SLICED, Shape
from armine_sql.mining.words import WIDEST, WORD, packed, shared_bits
from armine_sql.templates import Hole, Sql, commas, each, joined, render, sql

# Joining a block costs about as much as counting this many words.
_JOIN_WORDS = 4
MOST_MASK_BITS = 2**29


def global_counter(job: Job, merged: Table, shape: Shape, items: Level) -> Counter:
    """For dense data: each segment's baskets are packed once."""
    groups = sql(
        "(SELECT segment_id AS owner, codes, weight FROM {merged} WHERE len(codes) >= 2)",
        merged=merged,
    )
    base, holes = _pack(job, groups, shape)
    return Counter(job.engine, "bitmap", "bitmap", base, item_cover(base, items), 1, holes)


def projected_counter(
    job: Job, merged: Table, shape: Shape, levels: list[Level], candidates: Table
) -> Counter:
    """For sparse data: each first item has bitmaps of its own, over the baskets that hold it."""
    select = render(
        "mining/bitmap/needed_pairs",
        items=levels[0].table,
        pairs=levels[1].table,
        candidates=candidates,
    )
    pairs = job.engine.build("needed_pairs", select)
    groups = build_from(job, "projected", _project(job, merged, shape, pairs))
    base, holes = _pack(job, groups, shape)
    job.engine.drop(groups)
    cover = sql(
        "(SELECT pair.id, base.* FROM {base} AS base "
        "JOIN {pairs} AS pair ON pair.code1 = base.owner AND pair.code2 = base.code)",
        base=base,
        pairs=pairs,
    )
    return Counter(job.engine, "bitmap", "projected bitmap", base, cover, 2, holes)


def _project(job: Job, merged: Table, shape: Shape, pairs: Table) -> Iterator[Sql]:
    owners = min(pairs.rows or 0, shape.last_code - shape.first_code)
    has_masks = owners * shape.span <= MOST_MASK_BITS
    longest = LONGEST_SLICED if has_masks else 2
    if has_masks:
        for part in row_ranges(job, merged, shape.lines):
            yield job.render(
                "mining/bitmap/project", baskets=part, pairs=pairs, longest=longest, span=shape.span
            )
    if not has_masks or shape.longest > longest:
        long_items = basket_items(job.engine, "long_items", merged, shortest=longest + 1)
        yield render("mining/bitmap/project_by_join", pairs=pairs, basket_items=long_items)


def _pack(job: Job, groups: Sql, shape: Shape) -> tuple[Table, dict[str, Hole]]:
    heaviest, width = _measure(job, groups)
    words = range(width)
    span = shape.last_code - shape.first_code + 1
    select = job.render(
        "mining/bitmap/pack",
        weighted=render("mining/bitmap/weights", groups=groups, exponents=heaviest.bit_length()),
        width=width,
        span=span,
        words=commas(each("w{n}", words)),
        packed_words=packed(width),
    )
    return job.engine.build("bitmaps", select), {
        "span": span,
        "words": commas(each("w{n}", words)),
        "anded_words": commas(each("prefix.w{n} & last_item.w{n} AS w{n}", words)),
        "any_word": joined(" | ", each("w{n}", words)),
        "bits": shared_bits(width, sql("prefix"), sql("last_item")),
    }


def _measure(job: Job, groups: Sql) -> tuple[int, int]:
    """The greatest weight, and the number of words to a block that wastes the least."""
    heaviest, typical_rows = job.numbers(render("mining/bitmap/extent", groups=groups))
    # The lowest power of two takes about half of the rows, and each higher one fewer.
    rows = [typical_rows / 2**n for n in range(1, max(heaviest, 1).bit_length() + 1)]

    def cost(width: int) -> int:
        return sum(ceil(part / (WORD * width)) for part in rows) * (width + _JOIN_WORDS)

    return max(heaviest, 1), min(range(1, WIDEST + 1), key=cost)
