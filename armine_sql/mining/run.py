"""A whole run, from a source to SELECTs of all that it found."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets, find_itemsets
from armine_sql.mining.extensions.condensed import find_closed
from armine_sql.mining.extensions.customers import Customers, count_customers
from armine_sql.mining.extensions.profiles import find_profiles
from armine_sql.mining.extensions.top import Among, find_top_rules
from armine_sql.mining.extensions.values import Values, find_values
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets, prepare, thresholds
from armine_sql.mining.rules import find_rules
from armine_sql.sources.source import Source
from armine_sql.templates import Sql


@dataclass(frozen=True)
class Findings:
    baskets: Baskets
    itemsets: Itemsets
    rules: Sql
    closed: Table | None  # of a condensed run
    values: Values | None
    profiles: Sql
    customers: Customers | None


def run(
    job: Job, source: Source, taxonomy: Source | None = None, among: Among | None = None
) -> Findings:
    """`among` chooses the rules that --top may rank."""
    support = None if job.options.top else job.options.support
    baskets = prepare(job, source, taxonomy, job.options.least_count(support))
    if job.options.top:
        itemsets, rules = find_top_rules(job, baskets, job.options.top, among)
    else:
        itemsets = find_itemsets(job, baskets, thresholds(job, baskets, job.options.support))
        rules = find_rules(job, baskets, itemsets)
    closed = find_closed(job, baskets, itemsets) if job.options.condensed else None
    values = find_values(job, baskets, itemsets, closed) if job.options.value else None
    profiles = find_profiles(job, baskets, itemsets.items)
    customers = count_customers(job, baskets, itemsets) if job.options.customer else None
    return Findings(baskets, itemsets, rules, closed, values, profiles, customers)
