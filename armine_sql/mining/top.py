"""--top: lower each segment's threshold until no rule under it could be among the best."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets, find_itemsets
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.job import Job
from armine_sql.mining.rules import find_rules
from armine_sql.templates import Sql, render, sql, subquery

# Leverage times N squared.
_EXCESS = sql(
    "CAST(support_count AS HUGEINT) * baskets"
    " - CAST(antecedent_support_count AS HUGEINT) * consequent_support_count"
)
# A step down can multiply the itemsets, so steps are short once there are many.
_MANY_ITEMSETS = 1_000
_LONG_STEP, _SHORT_STEP = 50, 85


def find_top_rules(job: Job, baskets: Baskets, top: int) -> tuple[Itemsets, Sql]:
    engine, segments = job.engine, baskets.segments
    while True:
        lowered = engine.build("thresholds", sql("SELECT * FROM {t} WHERE FALSE", t=segments))
        with engine.workspace():
            itemsets, _, cutoffs = _attempt(job, baskets, segments, top)
            lowered = engine.append(lowered, _lower(job, itemsets, cutoffs))
        if _total(job, lowered) == _total(job, segments):
            return _best(*_attempt(job, baskets, segments, top))
        segments = lowered


def _attempt(job: Job, baskets: Baskets, segments: Table, top: int) -> tuple[Itemsets, Sql, Table]:
    itemsets = find_itemsets(job, baskets, segments)
    rules = subquery(find_rules(job, baskets, itemsets))
    select = render("mining/rules/top", rules=rules, excess=_EXCESS, top=top)
    return itemsets, rules, job.engine.build("cutoffs", select)


def _lower(job: Job, itemsets: Itemsets, cutoffs: Table) -> Sql:
    found = sum(level.table.rows or 0 for level in itemsets.levels[1:])
    many = found > _MANY_ITEMSETS * (itemsets.segments.rows or 1)
    return render(
        "mining/rules/lower_threshold",
        segments=itemsets.segments,
        cutoffs=cutoffs,
        floor=job.options.floor,
        kept_percent=_SHORT_STEP if many else _LONG_STEP,
    )


def _total(job: Job, segments: Table) -> int:
    return job.numbers(sql("SELECT sum(min_count) FROM {segments}", segments=segments))[0]


def _best(itemsets: Itemsets, rules: Sql, cutoffs: Table) -> tuple[Itemsets, Sql]:
    select = sql(
        "SELECT rule.* FROM {rules} AS rule\n"
        "LEFT JOIN {cutoffs} AS cutoffs ON cutoffs.segment_id = rule.segment_id\n"
        "WHERE least_excess IS NULL OR {excess} >= least_excess",
        rules=rules,
        cutoffs=cutoffs,
        excess=_EXCESS,
    )
    return itemsets, select
