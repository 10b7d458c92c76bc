"""The SELECT behind each stored table. These tables are the format; views are made from them."""

import json
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from armine_sql.mining.job import row_count
from armine_sql.mining.levels import Level
from armine_sql.mining.run import Findings
from armine_sql.options.mining import Options
from armine_sql.store.format import FORMAT_VERSION, Layout
from armine_sql.templates import Sql, commas, literal, render, render_for, sql, union, when
from armine_sql.version import VERSION


@dataclass(frozen=True)
class Record:
    """What the run's own row says. `started` is SQL in a script, which runs at any time."""

    source: str
    options: Options
    started: datetime | Sql
    details: dict[str, Any]


def tables(findings: Findings, record: Record, layout: Layout) -> dict[str, Sql]:
    found = findings.itemsets
    no_ancestors = sql(
        "(SELECT item_id, item_id AS ancestor_id FROM {items} WHERE FALSE)", items=found.items.table
    )
    return {
        "segments": _copy(sql("segment_id, segment, baskets, items, min_count"), found.segments),
        "basket_sizes": _copy(sql("segment_id, size, baskets"), findings.baskets.sizes),
        "items": _copy(sql("item_id, segment_id, item, label, support_count"), found.items.table),
        "ancestors": _copy(sql("item_id, ancestor_id"), found.ancestors or no_ancestors),
        "itemsets": _itemsets(findings, layout),
        "rules": findings.rules,
        "passes": _passes(findings),
        "run": _run(findings, record),
    }


def _copy(columns: Sql, table: Sql) -> Sql:
    return sql("SELECT {columns} FROM {table} AS found", columns=columns, table=table)


def _itemsets(findings: Findings, layout: Layout) -> Sql:
    values = findings.values or sql("")
    return render_for(
        layout.dialect,
        "store/tables/itemsets",
        itemsets=findings.itemsets.rows,
        items=findings.itemsets.items.table,
        labels=when(layout.labelled, ", list_select(all_labels, item_ids) AS labels"),
        label_column=when(layout.labelled, ", labels"),
        values=when(values, ", item_value, basket_value"),
        join_values=when(
            values, "JOIN {values} AS worth ON worth.id = itemset.itemset_id", values=values
        ),
    )


def _passes(findings: Findings) -> Sql:
    found = findings.itemsets
    items = sql("(SELECT sum(items) FROM {segments})", segments=found.segments)
    first, *later = found.levels
    passes = union(map(_pass, [replace(first, candidates=items), *later]))
    return render("store/tables/passes", passes=passes, itemsets=found.rows)


def _pass(level: Level) -> Sql:
    seconds = None if level.table.rows is None else round(level.seconds, 4)
    candidates = sql("CAST(NULL AS BIGINT)") if level.candidates is None else level.candidates
    values = [
        level.k,
        candidates,
        row_count(level.table),
        literal(level.counting),
        literal(seconds),
    ]
    return sql("SELECT {values}", values=commas(values))


def _run(findings: Findings, record: Record) -> Sql:
    if isinstance(record.started, Sql):
        started, seconds = record.started, None
    else:
        started = literal(record.started.replace(tzinfo=None).isoformat(" "))
        seconds = round((datetime.now(UTC) - record.started).total_seconds(), 4)
    mining = record.options.mining
    support = None if mining.top else mining.support
    return render(
        "store/tables/run",
        minsup=literal(float(support) if isinstance(support, Fraction) else None),
        segments=findings.itemsets.segments,
        source=literal(record.source),
        minconf=literal(float(mining.confidence)),
        max_len=literal(mining.max_len),
        truncated=findings.itemsets.truncated,
        format_version=FORMAT_VERSION,
        options=literal(json.dumps(record.options.changed(), default=str, ensure_ascii=False)),
        version=literal(VERSION),
        started=started,
        seconds=literal(seconds),
        details=literal(json.dumps(record.details, ensure_ascii=False)),
    )
