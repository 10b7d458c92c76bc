"""Code the items, group the lines into baskets, and find N and the threshold."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from armine_sql.engines.base import Table
from armine_sql.errors import SourceError
from armine_sql.mining.counting import costs
from armine_sql.mining.extensions import taxonomy
from armine_sql.mining.job import Job
from armine_sql.mining.patterns import check_patterns, matches, respelled
from armine_sql.mining.pieces import memories_for, split
from armine_sql.mining.prepare.lines import Lines, normalize
from armine_sql.options.mining import MiningOptions
from armine_sql.plurals import counted
from armine_sql.sources.source import Source
from armine_sql.templates import Hole, Sql, commas, sql, subquery

# Fewer lines stay in the cache as they are grouped, in whatever order they come.
MANY_LINES = 2_000_000
PROBED_LINES = 10_000


@dataclass(frozen=True)
class Codes:
    """Each item of each segment, with a number for a name. A script has no counts of lines."""

    table: Table
    last_code: Hole
    coded_lines: int | None = None
    uncoded_lines: int | None = None
    null_items: int = 0
    null_tids: int = 0


@dataclass(frozen=True)
class Baskets:
    """Under a taxonomy, `lines` and `sizes` are as sold, and the rest hold the ancestors too."""

    lines: Lines
    extended_lines: Lines
    lineage: Table | None
    codes: Codes
    transactions: Table | None  # a row for each item of each basket, to count by joins
    packed: Sql  # a row for each basket, with a list of its codes
    sizes: Table
    supports: Sql
    longest: int  # 0 in a script
    hierarchy: Source | None


def prepare(job: Job, source: Source, hierarchy: Source | None, least: int = 1) -> Baskets:
    """They will not be mined under a count of `least`, so segments may share rarer items' codes."""
    # The source is read more than once, so another writer's changes must not show in between.
    with job.engine.transaction():
        lines, lineage = normalize(job.engine, source, job.options), None
        job.notes += lines.notes
        if hierarchy:
            shared_ids = job.options.shared_ids
            lines, lineage = taxonomy.lineage_of(job.engine, lines, hierarchy, shared_ids)
        job.options = _respelled(job, lines, lineage)
        sold = mined = _Grouping(job, lines, least)
        if lineage:  # an ancestor stands for its rare descendants too
            mined = _Grouping(job, taxonomy.extend(job.engine, lines, lineage, job.options), 1)
    if not sold.sizes.rows:
        error = SourceError(f"There are no baskets to mine: {_why_empty(source, sold)}.")
        job.engine.refuse_if(sql("NOT EXISTS (SELECT 1 FROM {t})", t=sold.sizes), error)
    for rows, column in ((sold.codes.null_tids, "tid"), (sold.codes.null_items, "item")):
        if rows:
            job.notes.append(f"Skipped {counted(rows, 'row')} with a NULL {column}.")
    check_patterns(job.engine, job.options, mined.codes.table)
    totals = sql("SELECT sum(baskets), sum(size * baskets), max(size) FROM {t}", t=mined.sizes)
    count, distinct_lines, longest = job.numbers(totals) or (0, 0, 0)
    supports = mined.supports(distinct_lines)
    job.finish("Reading baskets", counted(count, "basket"))
    forms = mined.transactions, mined.packed
    return Baskets(
        lines, mined.lines, lineage, mined.codes, *forms, sold.sizes, supports, longest, hierarchy
    )


def thresholds(job: Job, baskets: Baskets, support: int | Fraction) -> Table:
    """Each segment, with its N and its least count."""
    select = job.render(
        "prepare/baskets#segments",
        sizes=baskets.sizes,
        codes=baskets.codes.table,
        count=support,
        share=support if isinstance(support, Fraction) else None,
        floor=job.options.floor,
    )
    return job.build("segments", select)


def excluded_items(job: Job, baskets: Baskets) -> list[str]:
    """Those that bring no ancestors into later baskets either, where no label will tell them."""
    if not (baskets.lineage and baskets.lines.labelled and job.options.exclude):
        return []
    select = job.render("prepare/items#excluded", codes=baskets.codes.table)
    return [item for (item,) in job.engine.peek(select) or []]


def basket_key(lines: Lines) -> list[Sql]:
    """The columns that tell coded baskets apart."""
    return [sql("segment_id")] * lines.segmented + lines.tids


def _respelled(job: Job, lines: Lines, lineage: Table | None) -> MiningOptions:
    """The options, with each item that they name spelled as in the lines or their ancestors."""
    names = job.render("prepare/items#names", lines=lines, lineage=lineage)
    return respelled(job.engine, job.options, names)


class _Grouping:
    def __init__(self, job: Job, lines: Lines, least: int) -> None:
        self.job, self.lines = job, lines
        self.codes = _code_items(job, lines, least)
        self.transactions: Table | None = None
        if costs.prefers_joins(job.options.counting, self.codes.coded_lines):
            self.transactions = job.build("transactions", self._render("transactions"))
            self.packed = subquery(self._render("packed", coded=self.transactions, in_order=False))
        else:
            self.packed = job.build("baskets", self._packed_pieces())
        self.sizes = job.build("basket_sizes", self._render("sizes", packed=self.packed))

    def supports(self, distinct_lines: int) -> Sql:
        if distinct_lines == self.codes.coded_lines and not self.transactions:
            # No basket repeats an item, so its lines are its support.
            return sql("(SELECT code, line_count AS support_count FROM {t})", t=self.codes.table)
        return self.job.build("C1", self._render("supports", packed=self.packed))

    def _packed_pieces(self) -> Iterator[Sql]:
        lines = (self.codes.coded_lines or 0) + (self.codes.uncoded_lines or 0)
        probe = self._render("are_scattered", probed=PROBED_LINES)
        sorts_first = lines >= MANY_LINES and self.job.numbers(probe) == [1]
        for piece in split(memories_for(self.job.engine, lines)):
            if sorts_first:  # one thread would read what a sort puts out, but all read a table
                coded: Sql = self.job.build("sorted", self._render("sorted_lines", piece=piece))
            else:
                coded = subquery(self._render("coded_lines", piece=piece, distinct=False))
            yield self._render("packed", coded=coded, in_order=sorts_first)
            self.job.drop([coded])

    def _render(self, step: str, **holes: object) -> Sql:
        return self.job.render(
            f"prepare/baskets#{step}",
            lines=self.lines,
            codes=self.codes,
            transactions=self.transactions,
            key=commas(basket_key(self.lines)),
            hashed_tids=sql("hash({tids})", tids=commas(self.lines.tids)),
            **holes,
        )


def _why_empty(source: Source, sold: _Grouping) -> str:
    if sold.lines.notes:
        return f"no row of {source.name} is left by --filter or --max-basket"
    if sold.codes.table.rows == 0:
        return f"{source.name} has no rows, or none that you may see"
    return f"no row of {source.name} has a tid"


def _code_items(job: Job, lines: Lines, least: int) -> Codes:
    options, step = job.options, "segments_codes" if lines.segmented else "codes"
    holes = {"lines": lines, "excluded": matches(options.exclude), "least": least}
    holes["excludes"] = bool(options.exclude)
    table = job.build("codes", job.render(f"prepare/items#{step}", **holes))
    if statistics := job.numbers(job.render("prepare/items#statistics", codes=table)):
        return Codes(table, *statistics)
    return Codes(table, job.engine.number("last_code", sql("SELECT max(code) FROM {t}", t=table)))
