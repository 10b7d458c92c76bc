"""A run's best rules, found without testing every rule for significance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from armine_sql.store.measures.expressions import expression
from armine_sql.store.measures.lattice import fill
from armine_sql.store.measures.significance import with_significance
from armine_sql.store.stored import Stored
from armine_sql.store.views import decoded_rules
from armine_sql.templates import Sql, commas, sql, subquery

# Testing this many rules costs little more than planning the test.
FIRST_BATCH = 10_000
GROWTH = 10


@dataclass(frozen=True)
class BestRules:
    """`select` has the columns of `rules`, best first. `significant` says how they were chosen."""

    select: Sql
    significant: bool


def best_rules(stored: Stored, count: int = 10) -> BestRules:
    """The rules of highest leverage, one per itemset, from the significant ones if any is."""
    layout = stored.layout
    significant = _leaders(stored, count, lambda rules: with_significance(layout, rules))
    ids = significant or _leaders(stored, count, lambda rules: rules)
    chosen = sql(
        "(SELECT * FROM {rules} WHERE rule_id IN ({ids}))",
        rules=layout.stored("rules"),
        ids=commas(ids) or sql("NULL"),
    )
    select = sql(
        "SELECT * FROM {rules} AS rule ORDER BY leverage DESC, confidence DESC, rule_id ASC",
        rules=subquery(decoded_rules(layout, chosen)),
    )
    return BestRules(select, bool(significant))


def _leaders(stored: Stored, count: int, keep: Callable[[Sql], Sql]) -> list[int]:
    """Look among the rules of highest leverage, and further down only if too few are kept."""
    for batch in _batches(stored):
        select = fill(stored.layout, "leaders", rules=keep(batch), order=_order(), count=count)
        ids = [rule_id for (rule_id,) in stored.engine.fetch(select)]
        if len(ids) == count:
            break
    return ids


def _batches(stored: Stored) -> Iterator[Sql]:
    rules, size = stored.table("rules"), FIRST_BATCH
    [(total,)] = stored.engine.fetch(sql("SELECT count(*) FROM {rules}", rules=rules))
    while size * GROWTH // 2 < total:
        yield sql("(SELECT * FROM {r} ORDER BY {o} LIMIT {n})", r=rules, o=_order(), n=size)
        size *= GROWTH
    yield rules


def _order() -> Sql:
    return sql(
        "{leverage} DESC, {confidence} DESC, rule_id ASC",
        leverage=expression("leverage"),
        confidence=expression("confidence"),
    )
