"""Statistics of the merged baskets, from which `auto` chooses how to count."""

from dataclasses import dataclass
from typing import Self

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job
from armine_sql.templates import render, sql


@dataclass(frozen=True)
class Size:
    """The merged baskets that have one number of items."""

    items: int
    rows: int
    weight: int


@dataclass(frozen=True)
class Shape:
    sizes: list[Size]  # longest first
    first_code: int
    last_code: int
    span: int  # codes within a segment differ by less than this
    possible_pairs: int
    least_count: int
    segments: int

    @classmethod
    def of(cls, job: Job, merged: Table, items: Table) -> Self:
        select = sql(
            "SELECT len(codes), count(*), sum(weight) FROM {merged} GROUP BY len(codes)",
            merged=merged,
        )
        sizes = [Size(*map(int, row)) for row in job.engine.fetch(select)]
        sizes.sort(key=lambda size: -size.items)
        return cls(sizes, *job.numbers(render("mining/item_statistics", items=items)))

    @property
    def longest(self) -> int:
        return self.sizes[0].items

    @property
    def rows(self) -> int:
        return sum(size.rows for size in self.sizes if size.items > 1)

    @property
    def lines(self) -> int:
        return sum(size.rows * size.items for size in self.sizes if size.items > 1)

    def pairs(self, longest: int) -> int:
        """How many pairs there are to enumerate in the baskets up to a length."""
        sizes = (size for size in self.sizes if size.items <= longest)
        return sum(size.rows * size.items * (size.items - 1) // 2 for size in sizes)
