"""One run on an engine: open the source, mine it and publish the results."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from armine_sql.credentials import masked
from armine_sql.engines.base import Builder, Engine
from armine_sql.mining.job import Job, Progress
from armine_sql.mining.run import run
from armine_sql.options.mining import MiningOptions, Options
from armine_sql.sources.customers import find_customer
from armine_sql.sources.opening import open_inputs
from armine_sql.sources.source import Source
from armine_sql.store.format import Layout
from armine_sql.store.publishing import claim, publish
from armine_sql.store.sieve import Sieve
from armine_sql.store.tables import Record, tables
from armine_sql.store.views import check_segment_column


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
    job.options = _with_customer(job, opened)
    layout = _layout(engine, opened, job.options)
    claimed = claim(engine, mining.into, layout)

    with engine.unordered():
        findings = run(job, opened, hierarchy, Sieve(job, layout) if mining.significant else None)

        job.start("Publishing")
        layout = replace(layout, narrowed=findings.itemsets.items.narrowed)
        details = {
            "layout": {
                f.name: getattr(layout, f.name) for f in fields(layout) if f.name != "table"
            },
            "notes": [masked(note) for note in (*opened.notes, *job.notes)],
            "tid": opened.tid,
            "item": opened.item,
            "file": masked(str(source.resolve())) if isinstance(source, Path) else None,
            "in_database": source is None or isinstance(source, str),
        }
        record = Record(masked(opened.name), options, started, details)
        publish(engine, claimed, layout, tables(job, findings, record, layout))


def _with_customer(job: Job, source: Source) -> MiningOptions:
    """The options, with the customer's column if its name gives it away."""
    mining, engine = job.options, job.engine
    if mining.customer or mining.no_customer or not isinstance(engine, Engine):
        return mining
    column, note = find_customer(engine, source, mining.by and source.column(mining.by))
    job.notes += [note] if note else []
    return replace(mining, customer=column) if column else mining


def _layout(engine: Builder, source: Source, mining: MiningOptions) -> Layout:
    by = source.column(mining.by) if mining.by else None
    if by:
        check_segment_column(by)
    return Layout(
        partial(engine.stored, mining.into),
        by=by,
        labelled=bool(mining.label),
        valued=bool(mining.value),
        taxonomy=bool(mining.taxonomy),
        condensed=mining.condensed,
        customer=mining.customer and source.column(mining.customer),
        dialect=engine.dialect.name,
    )
