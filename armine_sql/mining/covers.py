"""Which baskets hold each generator, as bitmaps. On dense data they stand in for its occurrences.

Unlike the bitmaps that count support, these give each basket a place that the caller chooses.
"""

from collections.abc import Iterator

from armine_sql.engines.base import Table
from armine_sql.mining.counting.costs import WORD
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import split
from armine_sql.templates import Sql

BLOCK = {"WORD": WORD, "width": 16}  # bits to a word and words to a block, as templates' holes
BLOCKS_A_PIECE = 1_000_000


def covers(job: Job, levels: list[Level], members: Sql, largest: int) -> Iterator[Table]:
    """Tables of (id, block, part, w0, w1, ...), each of which lasts until the next is asked for.

    `members` has (code, place, part) for each item of each basket. A generator's blocks of one part
    come in one table. `largest` is about the number of blocks in the largest level.
    """
    base = job.build("basket_bits", job.render("covers#base", members=members, **BLOCK))
    for piece in split(largest / BLOCKS_A_PIECE):
        newest: list[Table] = []
        for level in levels:
            holes = {"level": level, "base": base, "piece": piece, **BLOCK}
            select = job.render("covers#cover", prefixes=newest[0] if newest else None, **holes)
            outdated, newest = newest, [job.build("generator_bits", select)]
            job.drop(outdated)
            yield newest[0]
        job.drop(newest)
    job.drop([base])
