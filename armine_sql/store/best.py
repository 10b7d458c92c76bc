"""A run's best rules, found without testing every rule for significance."""

from collections.abc import Iterator
from dataclasses import dataclass

from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql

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
    significant = _leaders(stored, count, significant=True)
    ids = significant or _leaders(stored, count, significant=False)
    return BestRules(stored.layout.render("store/best#chosen", ids=ids), bool(significant))


def _leaders(stored: Stored, count: int, *, significant: bool) -> list[int]:
    """Look among the rules of highest leverage, and further down only if too few are kept."""
    layout = stored.layout
    for size in _batch_sizes(stored):
        select = layout.render(
            "store/best#leaders", size=size, significant=significant, count=count
        )
        ids = [rule_id for (rule_id,) in stored.engine.fetch(select)]
        if len(ids) == count:
            break
    return ids


def _batch_sizes(stored: Stored) -> Iterator[int | None]:
    """Ever more rules, and at last None for all of them."""
    rules, size = stored.table("rules"), FIRST_BATCH
    [(total,)] = stored.engine.fetch(sql("SELECT count(*) FROM {rules}", rules=rules))
    while size * GROWTH // 2 < total:
        yield size
        size *= GROWTH
    yield None
