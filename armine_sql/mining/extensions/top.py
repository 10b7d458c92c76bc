"""--top: lower each segment's threshold until no rule under it could be among the best."""

from fractions import Fraction

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets, find_itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets, thresholds
from armine_sql.mining.rules import find_rules
from armine_sql.templates import Sql, sql, subquery

_FIRST_THRESHOLD = Fraction(1, 2)
# A step down can multiply the itemsets, so steps are short once there are many.
_MANY_ITEMSETS = 1_000
_LONG_STEP, _SHORT_STEP = 50, 85  # the percentage of the threshold that is kept


def find_top_rules(job: Job, baskets: Baskets, top: int) -> tuple[Itemsets, Sql]:
    segments = thresholds(job, baskets, _FIRST_THRESHOLD)
    while True:
        before = len(job.tables)
        itemsets = find_itemsets(job, baskets, segments)
        rules = subquery(find_rules(job, baskets, itemsets))
        cutoffs = job.build("cutoffs", job.render("extensions/top#cutoffs", rules=rules, top=top))
        attempt = job.tables[before:]
        lowered = job.build("segments", _lowered(job, itemsets, cutoffs))
        if _total(job, lowered) == _total(job, segments):
            return itemsets, job.render("extensions/top#best", rules=rules, cutoffs=cutoffs)
        job.drop(attempt)
        segments = lowered


def _lowered(job: Job, itemsets: Itemsets, cutoffs: Table) -> Sql:
    segments = itemsets.items.segments
    found = sum(level.table.rows or 0 for level in itemsets.levels[1:])
    return job.render(
        "extensions/top#lowered",
        segments=segments,
        cutoffs=cutoffs,
        floor=job.options.floor,
        kept_percent=_SHORT_STEP if found > _MANY_ITEMSETS * (segments.rows or 1) else _LONG_STEP,
    )


def _total(job: Job, segments: Table) -> list[int] | None:
    return job.numbers(sql("SELECT sum(min_count) FROM {segments}", segments=segments))
