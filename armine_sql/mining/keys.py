"""Subsets are looked up by a 60-bit key. A run in which two itemsets share one is refused."""

from armine_sql.engines.script import fail_if
from armine_sql.errors import ResultError
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level, all_itemsets, last_id
from armine_sql.templates import sql

_SHARED = (
    "Two itemsets have the same key. Most likely two different items read the same as text: "
    "cast the items to one plain type. Otherwise it is a rare chance: change --minsup a little."
)


def check_keys(job: Job, levels: list[Level]) -> None:
    shared = sql(
        "(SELECT count(*) FROM (SELECT DISTINCT {key} FROM {itemsets} AS itemset) AS one) < {ids}",
        key=sql("segment_id, itemset_key" if job.options.by else "itemset_key"),
        itemsets=all_itemsets(levels),
        ids=last_id(levels),
    )
    fail_if(job.engine, shared, _SHARED)
    if job.engine.executes and job.numbers(sql("SELECT {shared}", shared=shared))[0]:
        raise ResultError(_SHARED)
