"""Read the lines once: code the items, pack the baskets, and find N and the threshold."""

from dataclasses import dataclass
from fractions import Fraction

from armine_sql.engines.base import Table
from armine_sql.engines.script import fail_if
from armine_sql.errors import SourceError
from armine_sql.mining import taxonomy
from armine_sql.mining.job import Job
from armine_sql.mining.lines import Lines, normalize
from armine_sql.mining.packing import pack
from armine_sql.mining.patterns import check_patterns, matches
from armine_sql.plurals import counted
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, commas, render, sql, subquery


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
    coded, uncoded = codes.coded_lines, codes.uncoded_lines
    return pack(job, f"{prefix}baskets", lines, codes.table, coded=coded, uncoded=uncoded)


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
