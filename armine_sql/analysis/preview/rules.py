"""Estimate the number of rules from the itemsets of a walk."""

from collections import Counter as Tally
from dataclasses import replace
from itertools import accumulate
from math import comb

from armine_sql.analysis.preview.walk import Walk, thinned
from armine_sql.engines.base import Table
from armine_sql.mining.levels import Level
from armine_sql.templates import Sql, commas, literal, render, sql, subquery, union

ITEMSETS_A_RUNG = 1_000
PROBES_A_RUNG = 3_000


def count_rules(walk: Walk) -> list[float]:
    """The rules at each rung within reach."""
    if not walk.job.options.confidence:
        return [
            sum(walk.itemsets(rung, k) * sum(_splits(walk, k).values()) for k in walk.found)
            for rung in range(walk.reach)
        ]
    found: Tally[int] = Tally()
    if len(walk.levels) > 1:
        found.update(_confident(walk, _pair_rules(walk)))
    if len(walk.levels) > 2 and walk.levels[2].table.rows:
        found.update(_confident(walk, _probed(walk, _probes(walk))))
    return list(accumulate(found[rung] for rung in range(walk.reach)))


def _splits(walk: Walk, k: int) -> dict[int, int]:
    """The rules of a k-itemset, by the size of their consequent."""
    widest = min(k - 1, walk.job.options.max_consequent or k)
    return {right: comb(k, right) for right in range(1, widest + 1)}


def _confident(walk: Walk, rules: Sql) -> dict[int, float]:
    select = sql(
        "SELECT rung, sum(weight) FROM {rules} AS rule "
        "WHERE CAST(support_count AS DOUBLE) / antecedent_count >= CAST({minconf} AS DOUBLE) "
        "GROUP BY rung",
        rules=subquery(rules),
        minconf=literal(repr(float(walk.job.options.confidence))),
    )
    return dict(walk.job.engine.fetch(select))


def _pair_rules(walk: Walk) -> Sql:
    items, pairs = walk.levels[:2]
    return render("analysis/preview/pair_rules", items=items.table, pairs=pairs.table)


def _probes(walk: Walk) -> Table:
    """Some rules of some itemsets: a row for each item of each one's antecedent."""
    longer = [
        sql(
            "SELECT {k} AS size, id, rung, weight, support_count, codes FROM {t} WHERE rung < {r}",
            k=level.k,
            t=level.table,
            r=walk.reach,
        )
        for level in walk.levels[2:]
    ]
    itemsets = thinned(
        subquery(union(longer)),
        stratum=sql("rung"),
        mass=sql("weight * power(1.5e0, size)"),
        wanted=ITEMSETS_A_RUNG,
        order=sql("size ASC, id ASC"),
    )
    turns = [
        sql(
            "({k}, {right}, {turn}, {n}e0)",
            k=level.k,
            right=right,
            turn=turn,
            n=1 if splits == level.k else splits,
        )
        for level in walk.levels[2:]
        for right, splits in _splits(walk, level.k).items()
        for turn in range(level.k if splits == level.k else 1)
    ]
    return _antecedents(walk, itemsets, turns)


def _antecedents(walk: Walk, itemsets: Sql, turns: list[Sql]) -> Table:
    rules = thinned(
        subquery(render("analysis/preview/splits", itemsets=itemsets, turns=commas(turns))),
        stratum=sql("rung"),
        mass=sql("weight / sqrt(splits)"),
        wanted=PROBES_A_RUNG,
        order=sql("right_size ASC, size ASC, turn ASC, id ASC"),
    )
    select = render("analysis/preview/probes", rules=rules, items=walk.levels[0].table)
    return walk.job.engine.build("probes", select)


def _probed(walk: Walk, probes: Table) -> Sql:
    """Count each probe's antecedent with the miner's counter, one item a step."""
    assert walk.counter
    engine, counter, previous = walk.job.engine, replace(walk.counter), walk.levels[0]
    first = sql(
        "SELECT probe, item_count AS antecedent_count FROM {p} WHERE left_size = 1", p=probes
    )
    counts = engine.build("antecedent_counts", first)
    for k in range(2, len(walk.levels)):
        steps = engine.build(f"steps{k}", render("analysis/preview/steps", probes=probes, k=k))
        finished = sql(
            "SELECT candidate_id, support_count FROM {counts} AS counts "
            "WHERE candidate_id IN (SELECT id FROM {steps} WHERE is_last)",
            counts=subquery(counter.count(previous, steps)),
            steps=steps,
        )
        counts, previous = engine.append(counts, finished), Level(k, steps, None, "sampled", 0)
    return sql(
        "SELECT * FROM {probes} AS probes JOIN {counts} AS counts USING (probe) WHERE place = 1",
        probes=probes,
        counts=counts,
    )
