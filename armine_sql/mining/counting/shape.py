"""Statistics of baskets as lists, from which the planner chooses how to count."""

from dataclasses import dataclass, replace
from itertools import accumulate
from math import comb
from typing import Self

# A slice of a list is a copy, and the engine holds thousands at once.
LONGEST_SLICED = 2_000


@dataclass(frozen=True)
class Catalogue:
    """The frequent items."""

    first_code: int
    last_code: int
    span: int  # codes within a segment differ by less than this
    least_count: int  # the lowest threshold of any segment
    most_items: int  # in one segment
    lines: int

    @property
    def codes(self) -> int:
        """From the first to the last, frequent or not."""
        return self.last_code - self.first_code + 1

    @property
    def triangle(self) -> int:
        """The number of pairs of those codes."""
        return comb(self.codes, 2)

    @property
    def spare_slots(self) -> int:
        """What an array of pairs needs besides: a slot an item, and a window at each end."""
        return self.codes + 2 * self.span


@dataclass(frozen=True)
class Owner:
    """The owner of a typical list. A script cannot measure it, and takes these figures."""

    rows: int = 250
    heaviest: int = 1  # the greatest weight of any list


@dataclass(frozen=True)
class Size:
    """The lists that have one number of items, and the baskets that they stand for."""

    items: int
    rows: int
    weight: int


@dataclass(frozen=True)
class Shape:
    sizes: list[Size]  # longest first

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
        return sum(size.rows for size in self.sizes)

    @property
    def lines(self) -> int:
        return sum(size.rows * size.items for size in self.sizes)

    @property
    def pairs(self) -> int:
        return sum(size.rows * comb(size.items, 2) for size in self.sizes)

    @property
    def weighted_pairs(self) -> int:
        return sum(size.weight * comb(size.items, 2) for size in self.sizes)

    def without_longest(self, baskets: int) -> Self:
        """Less its longest sizes, as far as they come to no more than so many baskets."""
        passed = accumulate(size.weight for size in self.sizes)
        return replace(self, sizes=self.sizes[sum(total <= baskets for total in passed) :])
