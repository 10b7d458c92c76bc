"""Group the lines into baskets, each a sorted list of its items' codes."""

from collections.abc import Iterator

from armine_sql.engines.base import Table
from armine_sql.mining.chunks import build_from, chunk_count
from armine_sql.mining.job import Job
from armine_sql.mining.lines import Lines
from armine_sql.templates import Sql, commas, render, sql, subquery, when

# From here on, scattered lines would miss the cache as they are grouped, so they are sorted first.
MANY_LINES = 2_000_000


def pack(job: Job, step: str, lines: Lines, codes: Table, *, coded: int, uncoded: int) -> Table:
    """`coded` and `uncoded` count the lines whose item has a code, and the others."""
    same_item = lines.same_item
    if lines.segmented:  # a NULL item has a row in each segment, to give its basket the id
        same_item = sql(
            "coded.item IS NOT DISTINCT FROM line.item "
            "AND coded.segment IS NOT DISTINCT FROM line.segment"
        )
    key = commas([sql("coded.segment_id")] * lines.segmented + lines.tids)
    grouping = {"key": key, "segment_id": sql("coded.segment_id" if lines.segmented else "0")}
    chunks = chunk_count(job, coded + uncoded)

    def coded_lines(chunk: int) -> Sql:
        tids = commas(lines.tids)
        return render(
            "mining/prepare/coded_lines",
            key=key,
            lines=lines.rows,
            join=sql("LEFT JOIN" if uncoded and not lines.segmented else "JOIN"),
            codes=codes,
            same_item=same_item,
            has_tid=lines.has_tid,
            in_chunk=when(chunks > 1, "AND hash({t}) % {of} = {n}", t=tids, of=chunks, n=chunk),
        )

    def baskets(rows: Sql, listed: Sql) -> Sql:
        return job.render("mining/prepare/baskets", coded_lines=rows, codes=listed, **grouping)

    def parts() -> Iterator[Sql]:
        listed = sql("list(code){only}", only=when(uncoded, " FILTER (WHERE code IS NOT NULL)"))
        for select in map(coded_lines, range(chunks)):
            if not job.is_tuned or coded < MANY_LINES:
                yield baskets(subquery(select), sql("list_sort({codes}, 'ASC')", codes=listed))
                continue
            # One thread would read what a sort puts out, but all read a table.
            in_order = sql("{select}\nORDER BY {key}, coded.code ASC", select=select, key=key)
            table = job.engine.build("sorted_lines", in_order)
            yield baskets(table, listed)
            job.engine.drop(table)

    return build_from(job, step, parts())
