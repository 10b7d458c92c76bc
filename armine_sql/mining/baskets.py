"""Read the lines once: code the items, pack the baskets, and find N and the threshold."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from armine_sql.engines.base import Table
from armine_sql.engines.script import fail_if
from armine_sql.errors import SourceError
from armine_sql.mining import taxonomy
from armine_sql.mining.chunks import build_from, chunk_count
from armine_sql.mining.job import Job, counted
from armine_sql.mining.lines import Lines, normalize
from armine_sql.mining.patterns import check_patterns, matches
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, commas, render, sql, subquery, when

_MANY_LINES = 250_000


@dataclass(frozen=True)
class Codes:
    table: Table
    coded_lines: int = 0
    uncoded_lines: int = 1  # a script must allow for some
    null_items: int = 0
    null_tids: int = 0
    last_code: int = 0


@dataclass(frozen=True)
class Baskets:
    lines: Lines  # as sold
    extended_lines: Lines  # with their ancestors, under a taxonomy
    lineage: Table | None
    codes: Codes
    packed: Table
    sizes: Table
    supports: Sql
    segments: Table


def prepare(job: Job, source: Source, hierarchy: Source | None) -> Baskets:
    job.report("Reading baskets")
    lines, lineage = normalize(job, source), None
    if hierarchy:
        lines, lineage = taxonomy.lineage_of(job, lines, hierarchy)
    codes = _code_items(job, lines, "")
    packed = _pack(job, lines, codes, "")
    if packed.rows == 0:
        cause = "is left by --filter or --max-basket" if job.notes else "has a tid"
        raise SourceError(f"There are no baskets to mine: no row of {source.name} {cause}.")
    is_empty = sql("NOT EXISTS (SELECT 1 FROM {packed})", packed=packed)
    fail_if(job.engine, is_empty, f"There are no baskets to mine in {source.name}.")
    sizes = job.engine.build("basket_sizes", render("mining/prepare/basket_sizes", baskets=packed))
    _note_skipped(job, codes)
    extended = lines
    if lineage:
        excluded = sql(
            "SELECT item FROM {t} WHERE code IS NULL AND item IS NOT NULL", t=codes.table
        )
        extended = taxonomy.extend(job, lines, lineage, excluded)
        codes = _code_items(job, extended, "extended_")
        packed = _pack(job, extended, codes, "extended_")
    check_patterns(job.engine, job.options, codes.table)
    select = render(
        "mining/prepare/segments", sizes=sizes, codes=codes.table, min_count=_threshold(job)
    )
    segments = job.engine.build("segments", select)
    supports = _item_supports(job, codes, packed, None if lineage else sizes)
    job.report("Reading baskets", counted(packed.rows, "basket"))
    return Baskets(lines, extended, lineage, codes, packed, sizes, supports, segments)


def _code_items(job: Job, lines: Lines, prefix: str) -> Codes:
    label, join_labels = sql("CAST(counted.item AS VARCHAR)"), sql("")
    if job.options.label:
        label = sql("coalesce(labels.label, {label})", label=label)
        labels = subquery(render("mining/prepare/labels", lines=lines.rows))
        join_labels = sql("LEFT JOIN {t} AS labels ON labels.item = counted.item", t=labels)
    one_tid = sql("CASE WHEN {has_tid} THEN 1 END", has_tid=lines.has_tid)
    select = render(
        "mining/prepare/codes",
        lines=lines.rows,
        segment=lines.segment,
        group=commas([sql("segment")] * lines.segmented + [sql("item")]),
        tid=lines.tids[0] if lines.tid_columns == 1 else one_tid,
        item_order=lines.item_order,
        excluded=matches(job.options.exclude),
        label=label,
        join_labels=join_labels,
    )
    table = job.engine.build(f"{prefix}codes", select)
    if not job.engine.executes:
        return Codes(table)
    return Codes(table, *job.numbers(render("mining/prepare/line_statistics", codes=table)))


def _pack(job: Job, lines: Lines, codes: Codes, prefix: str) -> Table:
    chunks = chunk_count(job, codes.coded_lines + codes.uncoded_lines)
    same_item = lines.same_item
    if lines.segmented:  # a NULL item has a row in each segment, to give its basket the id
        same_item = sql(
            "coded.item IS NOT DISTINCT FROM line.item "
            "AND coded.segment IS NOT DISTINCT FROM line.segment"
        )

    key = commas([sql("coded.segment_id")] * lines.segmented + lines.tids)
    source = {
        "lines": lines.rows,
        "codes": codes.table,
        "join": sql("LEFT JOIN" if codes.uncoded_lines and not lines.segmented else "JOIN"),
        "same_item": same_item,
        "has_tid": lines.has_tid,
    }
    holes = {"key": key, "segment_id": sql("coded.segment_id" if lines.segmented else "0")}
    if not job.is_tuned:
        select = job.render("mining/prepare/baskets", **source, **holes)
        return job.engine.build(f"{prefix}baskets", select)

    def parts() -> Iterator[Sql]:
        tids = commas(lines.tids)
        only_coded = when(codes.uncoded_lines, "FILTER (WHERE code IS NOT NULL)")
        for n in range(chunks):
            in_chunk = when(chunks > 1, "AND hash({t}) % {of} = {n}", t=tids, of=chunks, n=n)
            select = render("mining/prepare/sorted_lines", **source, key=key, in_chunk=in_chunk)
            with _shared_among_threads(job, select, codes.coded_lines) as ordered:
                yield render(
                    "mining/prepare/baskets", sorted_lines=ordered, only_coded=only_coded, **holes
                )

    return build_from(job, f"{prefix}baskets", parts())


@contextmanager
def _shared_among_threads(job: Job, ordered: Sql, lines: int) -> Iterator[Sql]:
    """One thread reads what a sort puts out, but all read a table."""
    if lines < _MANY_LINES:
        yield subquery(ordered)
        return
    table = job.engine.build("sorted_lines", ordered)
    yield table
    job.engine.drop(table)


def _item_supports(job: Job, codes: Codes, packed: Table, sizes: Table | None) -> Sql:
    """Where no basket repeats an item, its lines are its support."""
    if sizes and job.engine.executes:
        [distinct] = job.numbers(sql("SELECT sum(size * baskets) FROM {sizes}", sizes=sizes))
        if distinct == codes.coded_lines:
            return sql("(SELECT code, line_count AS support_count FROM {t})", t=codes.table)
    select = render("mining/prepare/item_supports", baskets=packed)
    return job.engine.build("item_supports", select)


def _threshold(job: Job) -> Sql:
    """The least count, from a segment's `baskets`. --top starts at half of them."""
    support = Fraction(1, 2) if job.options.top else job.options.support
    if isinstance(support, int):
        return sql("{count}", count=support)
    return sql(
        "greatest({floor}, (CAST(baskets AS HUGEINT) * {above} + {below} - 1) // {below})",
        floor=job.options.floor,
        above=support.numerator,
        below=support.denominator,
    )


def _note_skipped(job: Job, codes: Codes) -> None:
    for rows, column in ((codes.null_tids, "tid"), (codes.null_items, "item")):
        if rows:
            job.notes.append(f"Skipped {counted(rows, 'row')} with a NULL {column}.")
