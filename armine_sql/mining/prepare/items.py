"""Pass 1: the frequent items, less those that can be in no rule that the templates allow."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql, sql


@dataclass(frozen=True)
class Items:
    table: Table
    segments: Table  # with the thresholds that these items meet
    ancestors: Table | None
    narrowed: bool  # whether a template kept frequent itemsets out of the search


def frequent_items(job: Job, baskets: Baskets, segments: Table) -> Items:
    options, lines = job.options, baskets.extended_lines

    def build(required: list[Sql], either_side: Sql | None, items: Table | None) -> Table:
        select = job.render(
            "prepare/items#frequent",
            baskets=baskets,
            lines=lines,
            segments=segments,
            item_text=job.engine.dialect.text_of(sql("item"), lines.item_type),
            is_head=matches(options.consequent or ["*"] * options.rules),
            required=required,
            either_side=either_side,
            items=items,
        )
        return job.build("items", select)

    wanted = every = build([], None, None)
    # A script must write its views before it can know whether the search was narrowed.
    if options.shape_rules and every.rows is not None:
        # Every rule holds a match for each template, so each of its items is often seen with one.
        required = [options.antecedent, options.consequent, *([one] for one in options.contains)]
        sides = options.antecedent and options.consequent
        either_side = matches(options.antecedent + options.consequent) if sides else None
        wanted = build([matches(one) for one in required if one], either_side, every)
    ancestors = None
    if baskets.lineage:
        step = "extensions/taxonomy#frequent_ancestors"
        ancestors = job.build("related", job.render(step, lineage=baskets.lineage, items=wanted))
    narrowed = wanted.rows != every.rows or (options.condensed and bool(options.consequent))
    return Items(wanted, segments, ancestors, narrowed)
