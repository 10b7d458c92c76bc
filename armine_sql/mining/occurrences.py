"""Which baskets hold each itemset, for the options that need more of them than their number.

Only generators are looked for. Any other itemset is in the same baskets as one, its stand-in.
"""

from collections.abc import Iterator

from armine_sql.engines.base import Table
from armine_sql.mining import masks
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, split
from armine_sql.templates import Hole, Sql, subquery, together

OCCURRENCES_A_PIECE = 5_000_000

Found = Iterator[tuple[Piece, Sql]]


def occurrences(job: Job, itemsets: Itemsets, tagged: Sql, expected: float) -> Found:
    """For each piece, a relation of (id, tag): a row for each basket that holds each generator.

    `tagged` has a row for each basket: (segment_id, tag, codes). No two pieces share a tag.
    The number of rows that are `expected` sets the number of pieces.
    """
    return _descend(job, itemsets, "packed", expected, tagged=tagged)


def among_members(job: Job, itemsets: Itemsets, members: Sql) -> Found:
    """The same, from (segment_id, tag, code): each frequent item once in each basket."""
    return _descend(job, itemsets, "baskets", occurrence_count(job, itemsets), members=members)


def _descend(job: Job, itemsets: Itemsets, start: str, expected: float, **given: object) -> Found:
    levels = with_generators(itemsets)
    trees = [
        _with_partners(job, level, children)
        for level, children in zip(levels, [*levels[1:], None], strict=True)
    ]
    for piece in split(expected / OCCURRENCES_A_PIECE):
        lists = [job.render(f"occurrences#{start}", piece=piece, **given)]
        for k, (tree, mask_bits) in enumerate(trees, 1):
            holes = {"lists": lists[-1], "tree": tree, "mask_bits": mask_bits}
            lists.append(job.build(f"occurrences{k}", job.render("occurrences#descend", **holes)))
        yield piece, subquery(together(lists[1:], "id, tag"))
        job.drop(lists)
    job.drop([tree for tree, _ in trees])


def stand_ins(job: Job, itemsets: Itemsets) -> Sql:
    """A relation of (id, stand_in, support_count). A single item stands for itself."""
    tables: list[Table] = []
    for level in itemsets.found:
        holes = {"level": level.table, "below": tables[-1] if tables else None}
        tables.append(job.build("stand_ins", job.render("occurrences#stand_ins", **holes)))
    return subquery(together(tables, "id, stand_in, support_count"))


def with_generators(itemsets: Itemsets) -> list[Level]:
    return [level for level in itemsets.found if level.k == 1 or level.generators != 0]


def occurrence_count(job: Job, itemsets: Itemsets) -> int:
    """The sum of the generators' supports. In a script, 0."""
    [count] = job.numbers(job.render("occurrences#count", levels=with_generators(itemsets))) or [0]
    return count


def _with_partners(job: Job, level: Level, children: Level | None) -> tuple[Table, Hole]:
    """The level's generators with their partners, and the bits of a mask that holds those."""
    mask_bits: Hole = 0
    if children:
        found = job.numbers(job.render("occurrences#families", children=children.table))
        mask_bits = (
            masks.mask_bits(job.engine, *found)
            if found
            else masks.in_script(job.engine, level.table)
        )
    select = job.render("occurrences#tree", level=level, children=children, mask_bits=mask_bits)
    return job.build(f"partners{level.k}", select), mask_bits
