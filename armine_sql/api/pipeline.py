"""One run on an engine: open the source, mine it and publish the results."""

import contextlib
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from armine_sql.credentials import masked
from armine_sql.engines.base import Builder, Engine
from armine_sql.errors import BudgetError, SourceError
from armine_sql.mining.job import Job, Progress
from armine_sql.mining.prepare.baskets import excluded_items
from armine_sql.mining.run import run
from armine_sql.options.declare import known
from armine_sql.options.mining import MiningOptions, Options
from armine_sql.options.patterns import Patterns
from armine_sql.sources.customers import with_customer
from armine_sql.sources.inputs import open_inputs
from armine_sql.sources.items import Levels
from armine_sql.sources.returns import returns_warning
from armine_sql.sources.source import Source
from armine_sql.store.format import Layout
from armine_sql.store.publishing import claim, publish
from armine_sql.store.sieve import Sieve
from armine_sql.store.stored import Stored
from armine_sql.store.tables import Record, tables
from armine_sql.store.views import check_segment_column
from armine_sql.templates import sql

_REHEARSED_LINES = 100


def mine_and_publish(
    engine: Builder,
    source: object,
    options: Options,
    on_progress: Callable[[Progress], None] | None = None,
) -> None:
    """Call this inside the engine's workspace."""
    mining = options.mining
    mining.require_threshold()
    started = engine.now()
    job = Job(engine, mining, on_progress)
    engine.limit_resources(mining.memory_limit, mining.threads)
    job.start("Reading baskets")
    opened, hierarchy = open_inputs(engine, source, options)
    job.options, job.notes = with_customer(engine, opened, mining)
    layout = _layout(engine, opened, job.options)
    claimed = claim(engine, mining.into, layout)
    warnings = returns_warning(engine, opened, mining)

    def mine(job: Job, lines: Source, narrowed: bool | None = None) -> None:
        findings = run(job, lines, hierarchy, Sieve(job, layout) if mining.significant else None)

        job.start("Publishing")
        narrowed = findings.itemsets.items.narrowed if narrowed is None else narrowed
        final = replace(layout, narrowed=narrowed)
        details = {
            "layout": {f.name: getattr(final, f.name) for f in fields(final) if f.name != "table"},
            "notes": [masked(note) for note in (*opened.notes, *job.notes)],
            "warnings": [masked(warning) for warning in warnings],
            "tid": opened.tid,
            "item": opened.item,
            "levels": (hierarchy.key, *hierarchy.names) if isinstance(hierarchy, Levels) else (),
            "excluded": excluded_items(job, findings.baskets),
            "file": masked(str(source.resolve())) if isinstance(source, Path) else None,
            "in_database": source is None or isinstance(source, str),
        }
        spelled = replace(options, mining=replace(mining, **known(Patterns, vars(job.options))))
        record = Record(masked(opened.name), spelled, started, details)
        publish(engine, claimed, final, tables(job, findings, record, final))

    def rehearsal() -> None:
        # Few lines cannot tell if the run is narrowed, and a wrong guess would lock the views.
        assert isinstance(engine, Engine)
        last = Stored(engine, mining.into)
        mine(*_miniature(job, opened), last.exists() and last.layout.narrowed)

    with engine.unordered():
        # A few lines may fail where all would not, such as by holding no basket.
        with contextlib.suppress(SourceError, BudgetError):
            engine.rehearse(claimed, rehearsal)
        mine(job, opened)


def _miniature(job: Job, source: Source) -> tuple[Job, Source]:
    """A run that takes no time, and publishes the same columns."""
    options = replace(job.options, max_len=1, **vars(Patterns()))
    few = sql("(SELECT * FROM {rows} AS source LIMIT {n})", rows=source.rows, n=_REHEARSED_LINES)
    return Job(job.engine, options), replace(source, rows=few)


def _layout(engine: Builder, source: Source, mining: MiningOptions) -> Layout:
    by = source.column(mining.by) if mining.by else None
    if by:
        check_segment_column(by, levelled=bool(mining.levels))
    return Layout(
        partial(engine.stored, mining.into),
        by=by,
        labelled=bool(mining.label),
        valued=bool(mining.value),
        taxonomy=bool(mining.taxonomy or mining.levels),
        levelled=bool(mining.levels),
        condensed=mining.condensed,
        customer=mining.customer,
        dialect=engine.dialect.name,
    )
