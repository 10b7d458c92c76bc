"""Subsets are looked up by a 60-bit key. A run in which two itemsets share one is refused."""

from armine_sql.engines.script import fail_if
from armine_sql.errors import ResultError
from armine_sql.mining.job import Job
from armine_sql.templates import Sql, sql

_SHARED = (
    "Two itemsets have the same key, by a chance of about one in a million for a million itemsets. "
    "Raise --minsup a little, or spell the items another way, such as with a prefix."
)


def check_keys(job: Job, itemsets: Sql) -> None:
    shared = sql(
        "EXISTS (SELECT 1 FROM {itemsets} AS itemset GROUP BY {key} HAVING count(*) > 1)",
        itemsets=itemsets,
        key=sql("segment_id, itemset_key" if job.options.by else "itemset_key"),
    )
    fail_if(job.engine, shared, _SHARED)
    if job.engine.executes and job.numbers(sql("SELECT {shared}", shared=shared))[0]:
        raise ResultError(_SHARED)
