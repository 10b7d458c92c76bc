"""Run small passes as the rounds of one recursive statement, which is planned only once."""

from time import perf_counter

from armine_sql.engines.base import Table
from armine_sql.mining.budget import LARGE_PAIRS
from armine_sql.mining.chunks import chunk_count
from armine_sql.mining.counting import Counter
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level, apriori_gen, frequent
from armine_sql.templates import NOTHING, Sql, render, sql, when

# Past this, a pass runs alone, where the budget can examine its level and progress can be seen.
MOST_ROWS = 250_000
_SUBSETS_A_ROW = 10


def suit(job: Job, counter: Counter, newest: Level) -> bool:
    if not job.is_tuned or counter.layout != "bitmap":
        return False
    if chunk_count(job, MOST_ROWS * _SUBSETS_A_ROW) > 1:  # rounds cannot go in chunks
        return False
    cover = counter.cover if isinstance(counter.cover, Table) else counter.base
    rows = newest.table.rows or 0
    return (
        counter.depth == newest.k - 1
        and max(rows + (cover.rows or 0), (counter.base.rows or 0) // 2) <= MOST_ROWS
        and (newest.k > 2 or rows <= LARGE_PAIRS)
    )


def run(job: Job, counter: Counter, levels: list[Level], permitted: Sql) -> list[Level]:
    """The levels that follow, for as long as they stay small. They share the time by their work."""
    started, first = perf_counter(), len(levels) + 1
    batch = job.engine.build(f"L{first}_onward", _select(job, counter, levels, permitted))
    sizes = "SELECT size, max(candidates), count(id) FROM {t} GROUP BY size ORDER BY size ASC"
    passes = job.engine.fetch(sql(sizes, t=batch))
    seconds_each = (perf_counter() - started) / sum(candidates + 1 for _, candidates, _ in passes)

    def level(k: int, candidates: int, rows: int) -> Level:
        select = sql("(SELECT * FROM {t} WHERE size = {k} AND id IS NOT NULL)", t=batch, k=k)
        counting = counter.name if candidates else "none"
        seconds = (candidates + 1) * seconds_each
        return Level(k, Table(select.text, rows), candidates, counting, seconds, batch)

    return [level(*row) for row in passes]


def _select(job: Job, counter: Counter, levels: list[Level], permitted: Sql) -> Sql:
    previous, candidates, max_len = sql("previous"), sql("candidates"), job.options.max_len
    counts = counter.counts(sql("cover"), candidates)
    counted = render("mining/counted", candidates=candidates, counts=counts)
    return render(
        "mining/small_passes",
        k=len(levels),
        level=levels[-1].table,
        cover=counter.cover,
        words=counter.holes["words"],
        most_rows=MOST_ROWS,
        most_itemsets=job.options.max_itemsets,
        short_enough=when(max_len, "AND last_size < {k}", k=max_len or 0),
        candidates=apriori_gen(previous, None, permitted),
        next_cover=counter.next_cover(sql("previous_cover"), previous, candidates),
        frequent=frequent(levels[0], previous, counted, sql("p.last_id"), NOTHING),
    )
