"""preview(): look at the baskets before choosing a minsup."""

import contextlib
from collections.abc import Iterable
from typing import Any

from armine_sql.analysis.preview import profile as previewing
from armine_sql.analysis.preview.profile import Preview
from armine_sql.api.mine import open_engine
from armine_sql.errors import OptionError
from armine_sql.mining.baskets import prepare
from armine_sql.mining.job import Job
from armine_sql.options.declare import flag
from armine_sql.options.mining import Options
from armine_sql.options.thresholds import parse_minsup
from armine_sql.sources.opening import open_source
from armine_sql.sources.taxonomy import open_taxonomy

_NOT_ESTIMATED = ("top", "antecedent", "consequent", "contains", "across")


def preview(con: object, source: object = None, *, minsup: Any = (), **options: Any) -> Preview:
    """Profile the baskets, and estimate the itemsets and rules that each minsup would give.

    `con`, `source` and the keywords are those of `mine`. `minsup` is a threshold or a list of them;
    by default they suit the data. Nothing is written.
    """
    several = isinstance(minsup, Iterable) and not isinstance(minsup, str)
    asked = list(minsup) if several else [] if minsup is None else [minsup]
    for threshold in asked:
        parse_minsup(threshold)
    parsed = _parsed(options)
    mining = parsed.mining
    engine, source = open_engine(con, source, read_only=True)
    with contextlib.closing(engine), engine.workspace():
        engine.limit_resources(mining.memory_limit, mining.threads)
        keep = tuple(filter(None, (mining.by, mining.label)))
        opened = open_source(engine, source, parsed.source, keep)
        hierarchy = open_taxonomy(engine, mining.taxonomy) if mining.taxonomy else None
        job = Job(engine, mining, notes=list(opened.notes))
        with engine.transaction():
            baskets = prepare(job, opened, hierarchy)
        return previewing.preview(job, baskets, opened.name, asked)


def _parsed(options: dict[str, Any]) -> Options:
    for key in _NOT_ESTIMATED:
        if options.get(key):
            raise OptionError(f"preview cannot allow for {flag(key)}. Leave it out.")
    return Options.from_keywords(options | {"minsup": 1})
