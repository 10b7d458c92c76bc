"""A level Lk, and the join and prune steps that make C(k+1) from it."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.job import row_count
from armine_sql.templates import Hole, Sql, commas, each, joined, render, sql, subquery


@dataclass(frozen=True)
class Level:
    """The frequent itemsets of k items. Columns item1.. hold their item ids, rarest first."""

    k: int
    table: Table
    candidates: Hole | None  # None where the candidates were never listed
    counting: str
    seconds: float

    @property
    def items(self) -> list[Sql]:
        return each("item{n}", range(1, self.k + 1))

    @property
    def subsets(self) -> list[Sql]:
        return each("subset{n}", range(1, self.k + 1))


def apriori_gen(previous: Level) -> Sql:
    k = previous.k + 1
    others = range(1, k - 1)
    columns = [
        *each("p.item{n}", range(1, k)),
        sql("q.item{last} AS item{k}", last=k - 1, k=k),
        *each("s{n}.id AS subset{n}", others),
        sql("q.id AS subset{last}, p.id AS subset{k}", last=k - 1, k=k),
    ]
    subsets = [sql("p"), sql("q"), *each("s{n}", others)]
    prune = each(
        "JOIN {previous} AS s{n} ON s{n}.path = p.subset{n} * 2147483648 + q.code",
        others,
        previous=previous.table,
    )
    return render(
        "mining/candidates",
        k=k,
        previous_k=previous.k,
        previous=previous.table,
        columns=commas(columns),
        subset_supports=commas(sql("{s}.support_count", s=subset) for subset in subsets),
        all_generators=joined(" AND ", (sql("{s}.is_generator", s=s) for s in subsets)),
        prune=joined("\n", prune),
    )


def last_id(levels: list[Level]) -> Sql:
    """The highest id in these levels; the next level's ids follow it."""
    return sql("({counts})", counts=joined(" + ", [0, *(row_count(lv.table) for lv in levels)]))


def union(selects: list[Sql]) -> Sql:
    return joined("\nUNION ALL\n", selects)


def members(levels: list[Level]) -> Sql:
    """(id, item_id) for each item of each itemset."""
    selects = [
        sql("SELECT id, unnest([{items}]) AS item_id FROM {t}", items=commas(lv.items), t=lv.table)
        for lv in levels
    ]
    return subquery(union(selects))
