"""Pass 1: the frequent items, less those that can be in no rule that the templates allow."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.job import Job
from armine_sql.mining.patterns import matches
from armine_sql.templates import Sql, joined, render, sql, subquery


@dataclass(frozen=True)
class Items:
    table: Table
    narrowed: bool  # whether a template left out frequent items


def frequent_items(job: Job, baskets: Baskets, segments: Table) -> Items:
    def select(wanted: Sql) -> Sql:
        return render(
            "mining/prepare/frequent_items",
            codes=baskets.codes.table,
            supports=baskets.supports,
            segments=segments,
            item_order=baskets.extended_lines.item_order,
            wanted=wanted,
        )

    everything = job.engine.build("L1", select(sql("")))
    if not job.options.shape_rules or not job.engine.executes:
        return Items(everything, narrowed=False)
    wanted = job.engine.build("wanted_L1", select(_wanted(job, baskets, everything)))
    return Items(wanted, narrowed=wanted.rows != everything.rows)


def _wanted(job: Job, baskets: Baskets, items: Table) -> Sql:
    """Every rule holds a match for each template, so each of its items is often seen with one."""
    options = job.options
    required = [options.antecedent, options.consequent, *([one] for one in options.contains)]
    tests = [
        sql("AND code IN {partners}", partners=_partners(job, baskets, items, matches(patterns)))
        for patterns in required
        if patterns
    ]
    if options.antecedent and options.consequent:
        tests.append(sql("AND {test}", test=matches(options.antecedent + options.consequent)))
    return joined("\n", tests)


def _partners(job: Job, baskets: Baskets, items: Table, test: Sql) -> Sql:
    select = job.render(
        "mining/partners",
        targets=sql("(SELECT code FROM {items} WHERE {test})", items=items, test=test),
        baskets=baskets.packed,
        items=items,
        last_code=baskets.codes.last_code,
    )
    return subquery(select)
