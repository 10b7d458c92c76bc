"""Normalize the source to (tid, item), and apply --filter and --max-basket."""

from dataclasses import dataclass, replace

from armine_sql.engines.script import ScriptEngine
from armine_sql.errors import OptionError
from armine_sql.mining.assumptions import check_types
from armine_sql.mining.job import Job
from armine_sql.plurals import counted
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, commas, each, joined, name, render, sql, subquery, when

_TEXT_TYPES = ("VARCHAR", "TEXT", "STRING", "CHAR")
_NUMBER_TYPES = ("INT", "DECIMAL", "NUMERIC", "DOUBLE", "FLOAT", "REAL")


@dataclass(frozen=True)
class Lines:
    """Order lines under our own column names: tid1, tid2, ..., item and what the options add."""

    rows: Sql
    tid_columns: int
    extras: tuple[Sql, ...]
    segmented: bool
    item_type: str

    @property
    def tids(self) -> list[Sql]:
        return each("tid{n}", range(1, self.tid_columns + 1))

    @property
    def key(self) -> Sql:
        """The columns that tell baskets apart."""
        return commas([sql("segment")] * self.segmented + self.tids)

    @property
    def segment(self) -> Sql:
        return sql("segment") if self.segmented else sql("CAST(NULL AS INTEGER)")

    @property
    def has_tid(self) -> Sql:
        return joined(" AND ", (sql("{tid} IS NOT NULL", tid=tid) for tid in self.tids))

    @property
    def same_item(self) -> Sql:
        """Joins `line` to `coded`, a table with a row for each item of each segment."""
        same_segment = when(self.segmented, " AND coded.segment IS NOT DISTINCT FROM line.segment")
        return sql("coded.item = line.item{same_segment}", same_segment=same_segment)

    @property
    def item_order(self) -> Sql:
        # A category sorts by its text, not by its place in the type.
        is_category = self.item_type.startswith("ENUM")
        return sql("CAST(item AS VARCHAR) ASC" if is_category else "item ASC")


def normalize(job: Job, source: Source) -> Lines:
    options = job.options
    tids = {f"tid{n}": name(column) for n, column in enumerate(source.tid, 1)}
    extras = _extra_columns(job, source)
    segment = {"segment": _exact(source, source.column(options.by))} if options.by else {}
    columns = segment | tids | {"item": _exact(source, source.item)} | extras
    aliased = commas(sql("{a} AS {b}", a=value, b=Sql(key)) for key, value in columns.items())

    def select(where: Sql) -> Sql:
        return render("mining/prepare/lines", columns=aliased, rows=source.rows, where=where)

    everything = Lines(
        rows=subquery(select(sql(""))),
        tid_columns=len(tids),
        extras=tuple(map(Sql, extras)),
        segmented=bool(options.by),
        item_type=source.columns[source.item].upper(),
    )
    lines = everything
    if options.filter:
        condition = sql("WHERE ({filter})", filter=job.engine.verbatim(options.filter))
        lines = replace(lines, rows=job.engine.build("lines", select(condition)))
        _note_filter(job, everything, lines)
    elif source.volatile or options.value or options.across:  # those read it again, later
        lines = replace(lines, rows=job.engine.build("lines", select(sql(""))))
    if isinstance(job.engine, ScriptEngine):
        check_types(job.engine, lines.rows, segmented=lines.segmented)
    return _without_oversized(job, lines, options.max_basket) if options.max_basket else lines


def as_text(value: Sql) -> Sql:
    """Text that compares by its bytes, whatever the collation of its column or session."""
    return sql('CAST({value} AS VARCHAR) COLLATE "C"', value=value)


def is_text(column_type: str) -> bool:
    return column_type.upper().startswith(_TEXT_TYPES) and not column_type.endswith("]")


def _exact(source: Source, column: str) -> Sql:
    return as_text(name(column)) if is_text(source.columns[column]) else name(column)


def _extra_columns(job: Job, source: Source) -> dict[str, Sql]:
    options, extras = job.options, {}
    if options.label:
        extras["label"] = as_text(name(source.column(options.label)))
    if options.across:
        extras["attribute"] = name(source.column(options.across))
    if options.value:
        extras["line_value"] = _value(job, source, options.value)
    return extras


def _value(job: Job, source: Source, expression: str) -> Sql:
    value = sql("({value})", value=job.engine.verbatim(expression))
    if job.engine.executes:
        probe = sql("SELECT {value} AS worth FROM {rows} AS source", value=value, rows=source.rows)
        [found] = job.engine.columns(probe).values()
        if not any(word in found.upper() for word in _NUMBER_TYPES) or "INTERVAL" in found.upper():
            raise OptionError(f"--value {expression} gives {found}, not a number. CAST it to one.")
    return value


def _note_filter(job: Job, before: Lines, after: Lines) -> None:
    if job.engine.executes:
        (rows, baskets), (kept_rows, kept_baskets) = _extent(job, before), _extent(job, after)
        job.notes.append(
            f"--filter left out {counted(rows - kept_rows, 'row')}, and with them "
            f"{baskets - kept_baskets:,} of {counted(baskets, 'basket')}."
        )


def _extent(job: Job, lines: Lines) -> list[int]:
    select = sql(
        "SELECT sum(line_count), count(CASE WHEN {has_tid} THEN 1 END) FROM ("
        "SELECT {key}, count(*) AS line_count FROM {rows} AS line GROUP BY {key}) AS basket",
        has_tid=lines.has_tid,
        key=lines.key,
        rows=lines.rows,
    )
    return job.numbers(select)


def _without_oversized(job: Job, lines: Lines, max_basket: int) -> Lines:
    select = render(
        "mining/prepare/oversized",
        key=lines.key,
        lines=lines.rows,
        has_tid=lines.has_tid,
        max_basket=max_basket,
    )
    oversized = job.engine.build("oversized", select)
    left_out = "any baskets" if oversized.rows is None else counted(oversized.rows, "basket")
    job.notes.append(f"--max-basket left out {left_out} of over {counted(max_basket, 'item')}.")
    same = [sql("oversized.{tid} = line.{tid}", tid=tid) for tid in lines.tids]
    same += [sql("oversized.segment IS NOT DISTINCT FROM line.segment")] * lines.segmented
    rest = render(
        "mining/prepare/without_oversized",
        lines=lines.rows,
        oversized=oversized,
        same_basket=joined(" AND ", same),
    )
    return replace(lines, rows=subquery(rest))
