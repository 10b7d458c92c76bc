"""The SELECT behind each stored table. These tables are the format; views are made from them."""

import json
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from armine_sql.credentials import storable
from armine_sql.mining.job import Job, row_count
from armine_sql.mining.run import Findings
from armine_sql.options.mining import Options
from armine_sql.store.format import FORMAT_VERSION, Layout
from armine_sql.templates import Hole, Sql, literal, sql
from armine_sql.version import VERSION

_SECOND_DIGITS = 4


@dataclass(frozen=True)
class Record:
    """What the run's own row says."""

    source: str
    options: Options
    started: Sql
    details: dict[str, Any]


def tables(job: Job, findings: Findings, record: Record, layout: Layout) -> dict[str, Sql]:
    support = None if job.options.top else job.options.support
    holes = {
        "findings": findings,
        "baskets": findings.baskets,
        "items": findings.itemsets.items,
        "layout": layout,
        "record": record,
        "passes": _passes(job, findings),
        "share": float(support) if isinstance(support, Fraction) else None,
        "minconf": float(job.options.confidence),
        "format_version": FORMAT_VERSION,
        "options": _as_json(storable(record.options.changed())),
        "version": VERSION,
        "seconds": _measured(findings, job.elapsed),
        "details": _as_json(record.details),
    }
    made = (table for table in layout.tables if table != "objects")  # which publishing adds
    return {table: job.engine.render(f"store/tables#{table}", **holes) for table in made}


def _passes(job: Job, findings: Findings) -> list[list[Hole]]:
    levels, segments = findings.itemsets.levels, findings.itemsets.items.segments
    joins = [sql("(SELECT sum(items) FROM {t})", t=segments), *(level.joins for level in levels)]
    return [
        [
            level.k,
            joined,
            sql("CAST(NULL AS BIGINT)") if level.candidates is None else level.candidates,
            row_count(level.table),
            literal(level.counting),
            literal(_measured(findings, job.seconds[f"Pass {level.k}"])),
        ]
        for level, joined in zip(levels, joins, strict=False)
    ]


def _measured(findings: Findings, seconds: float) -> float | None:
    """Writing a script takes time too, but tells nothing of its run."""
    return None if findings.baskets.sizes.rows is None else round(seconds, _SECOND_DIGITS)


def _as_json(values: dict[str, Any]) -> str:
    return json.dumps(values, default=str, ensure_ascii=False)
