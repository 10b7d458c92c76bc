"""preview(): look at the baskets before choosing a minsup."""

import contextlib
from collections.abc import Iterable
from typing import Any

from armine_sql.analysis.preview import profile as previewing
from armine_sql.analysis.preview.profile import Preview
from armine_sql.api.databases import open_engine
from armine_sql.errors import OptionError, blaming
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import prepare
from armine_sql.options.declare import flag
from armine_sql.options.mining import Options
from armine_sql.options.thresholds import parse_minsup
from armine_sql.sources.inputs import open_inputs

_NOT_ESTIMATED = ("top", "antecedent", "consequent", "contains", "across")


def preview(con: object, source: object = None, *, minsup: Any = (), **options: Any) -> Preview:
    """Profile the baskets, and estimate the itemsets and rules that each minsup would give.

    `con`, `source` and the keywords are those of `mine`. `minsup` is a threshold or a list of them;
    by default they suit the data. Nothing is written.
    """
    several = isinstance(minsup, Iterable) and not isinstance(minsup, str)
    asked = list(minsup) if several else [] if minsup is None else [minsup]
    supports = [parse_minsup(threshold) for threshold in asked]
    for key in filter(options.get, _NOT_ESTIMATED):
        raise OptionError(f"preview cannot allow for {flag(key)}. Leave it out.")
    parsed = Options.from_keywords(options)
    engine, source = open_engine(con, source, read_only=True)
    typed = {key: options.get(key) for key in ("query", "filter", "value", "by")}
    with contextlib.closing(engine), blaming(**typed), engine.workspace(), engine.unordered():
        engine.limit_resources(parsed.mining.memory_limit, parsed.mining.threads)
        opened, hierarchy = open_inputs(engine, source, parsed)
        job = Job(engine, parsed.mining, notes=list(opened.notes))
        least = min(map(job.options.least_count, supports), default=job.options.floor)
        return previewing.preview(job, prepare(job, opened, hierarchy, least), opened.name, asked)
