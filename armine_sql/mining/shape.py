"""Statistics of the merged baskets, from which `auto` chooses how to count."""

from dataclasses import dataclass, replace
from itertools import accumulate
from math import comb
from typing import Self

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job
from armine_sql.templates import render, sql

# A slice of a list is a copy, and the engine holds thousands at once.
LONGEST_SLICED = 2_000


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
        return self.sizes[0].items if self.sizes else 0

    @property
    def too_long_to_slice(self) -> int:
        return sum(size.weight for size in self.sizes if size.items > LONGEST_SLICED)

    @property
    def weight(self) -> int:
        return sum(size.weight for size in self.sizes)

    @property
    def rows(self) -> int:
        return sum(size.rows for size in self.sizes if size.items > 1)

    @property
    def lines(self) -> int:
        return sum(size.rows * size.items for size in self.sizes if size.items > 1)

    @property
    def pairs(self) -> int:
        return sum(size.rows * comb(size.items, 2) for size in self.sizes)

    @property
    def weighted_pairs(self) -> int:
        return sum(size.weight * comb(size.items, 2) for size in self.sizes)

    @property
    def triangle(self) -> int:
        """The number of pairs of codes from the first to the last, frequent or not."""
        return comb(self.last_code - self.first_code + 1, 2)

    def without_longest(self, baskets: int) -> Self:
        """Less its longest sizes, as far as they come to no more than so many baskets."""
        passed = accumulate(size.weight for size in self.sizes)
        return replace(self, sizes=self.sizes[sum(total <= baskets for total in passed) :])
