"""Normalize the source to (tid, item), and apply --filter and --max-basket."""

from dataclasses import dataclass, replace

from armine_sql.engines.base import Builder
from armine_sql.engines.types import is_enum, is_integer, is_text
from armine_sql.options.mining import MiningOptions
from armine_sql.plurals import counted
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, as_text, commas, each, joined, name, render, sql, subquery


@dataclass(frozen=True)
class Lines:
    """Order lines under our own column names: tid, tid2, ..., item and what the options add."""

    rows: Sql
    tids: list[Sql]
    extras: tuple[Sql, ...]
    segmented: bool
    item_type: str
    notes: tuple[str, ...] = ()  # what was left out

    @property
    def key(self) -> Sql:
        """The columns that tell baskets apart."""
        return commas([sql("segment")] * self.segmented + self.tids)

    @property
    def segment(self) -> Sql:
        return sql("segment" if self.segmented else "CAST(NULL AS INTEGER)")

    @property
    def labelled(self) -> bool:
        return sql("label") in self.extras

    @property
    def has_customer(self) -> bool:
        return sql("customer") in self.extras

    @property
    def has_tid(self) -> Sql:
        return joined(" AND ", (sql("{tid} IS NOT NULL", tid=tid) for tid in self.tids))

    @property
    def same_item(self) -> Sql:
        """Joins `line` to `coded`, a table with a row for each item of each segment."""
        same_segment = " AND coded.segment IS NOT DISTINCT FROM line.segment" * self.segmented
        return Sql("coded.item = line.item" + same_segment)

    @property
    def item_order(self) -> Sql:
        # A category sorts by its text, not by its place in the type.
        return sql("CAST(item AS VARCHAR) ASC" if is_enum(self.item_type) else "item ASC")


def normalize(engine: Builder, source: Source, options: MiningOptions) -> Lines:
    tids = [sql("tid"), *each("tid{n}", range(2, len(source.tid) + 1))]
    extras = _extra_columns(engine, source, options)
    columns = {"segment": _exact(source, source.column(options.by))} if options.by else {}
    columns |= {tid.text: name(column) for tid, column in zip(tids, source.tid, strict=True)}
    columns |= {"item": _exact(source, source.item)} | extras

    def select(condition: Sql | None) -> Sql:
        holes = {"columns": columns, "rows": source.rows, "filter": condition}
        return render("mining/prepare/lines#lines", **holes)

    item_type = source.columns[source.item].upper()
    lines = Lines(subquery(select(None)), tids, (*map(Sql, extras),), bool(options.by), item_type)
    is_read_later = options.value or options.across or options.taxonomy
    if options.filter:
        kept = replace(lines, rows=engine.build("lines", select(engine.verbatim(options.filter))))
        lines = replace(kept, notes=_filter_notes(engine, lines, kept))
    elif source.volatile or not engine.has_snapshots or is_read_later:
        # It is read more than once, and each time must give the same rows.
        lines = replace(lines, rows=engine.build("lines", select(None)))
    engine.check_plain(lines.rows, sql("item"), "item")
    if lines.segmented:
        engine.check_plain(lines.rows, sql("segment"), "segment", enums=True)
    return _without_oversized(engine, lines, options.max_basket) if options.max_basket else lines


def _exact(source: Source, column: str) -> Sql:
    return as_text(name(column)) if is_text(source.columns[column]) else name(column)


def _extra_columns(engine: Builder, source: Source, options: MiningOptions) -> dict[str, Sql]:
    extras = {}
    if options.label:
        extras["label"] = as_text(name(source.column(options.label)))
    if options.across:
        extras["attribute"] = name(source.column(options.across))
    if options.customer:
        column = source.column(options.customer)
        is_number = is_integer(source.columns[column])
        extras["customer"] = name(column) if is_number else as_text(name(column))
    if options.value:
        extras["line_value"] = sql("({value})", value=engine.verbatim(options.value))
    return extras


def _filter_notes(engine: Builder, before: Lines, after: Lines) -> tuple[str, ...]:
    extents = [engine.peek(render("mining/prepare/lines#extent", lines=x)) for x in (before, after)]
    if not (extents[0] and extents[1]):
        return ()
    (rows, baskets), (kept_rows, kept_baskets) = extents[0][0], extents[1][0]
    return (
        f"--filter left out {counted((rows or 0) - (kept_rows or 0), 'row')}, and with them "
        f"{baskets - kept_baskets:,} of {counted(baskets, 'basket')}.",
    )


def _without_oversized(engine: Builder, lines: Lines, max_basket: int) -> Lines:
    select = render("mining/prepare/lines#oversized", lines=lines, max_basket=max_basket)
    oversized = engine.build("oversized", select)
    left_out = "any baskets" if oversized.rows is None else counted(oversized.rows, "basket")
    note = f"--max-basket left out {left_out} of over {counted(max_basket, 'item')}."
    rest = render("mining/prepare/lines#without_oversized", lines=lines, oversized=oversized)
    return replace(lines, rows=rest, notes=(*lines.notes, note))
