"""Where an engine cannot spill lists to disk, group them in chunks that fit its memory."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job
from armine_sql.templates import Sql, sql

# What grouping holds in memory for a line, where baskets are short.
BYTES_A_LINE = 100


def chunk_count(job: Job, lines: int) -> int:
    memory = job.engine.memory()
    return max(1, ceil(lines * BYTES_A_LINE / memory)) if memory else 1


def row_ranges(job: Job, table: Table, lines: int) -> list[Sql]:
    """A table in consecutive parts. Baskets merged in each part alone give the same counts."""
    chunks = chunk_count(job, lines)
    if chunks == 1:
        return [table]
    first, last = job.numbers(sql("SELECT min(rowid), max(rowid) FROM {table}", table=table))
    borders = [first + (last + 1 - first) * number // chunks for number in range(chunks + 1)]
    return [
        sql("(SELECT * FROM {t} WHERE rowid >= {low} AND rowid < {high})", t=table, low=a, high=b)
        for a, b in pairwise(borders)
    ]


def build_from(job: Job, step: str, selects: Iterable[Sql]) -> Table:
    """Each SELECT runs before the next is asked for."""
    rest = iter(selects)
    table = job.engine.build(step, next(rest))
    for select in rest:
        table = job.engine.append(table, select)
    return table
