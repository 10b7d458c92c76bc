"""Set giant baskets aside: they hold much of the pairs, but are too few to make one frequent."""

from dataclasses import dataclass
from math import ceil
from typing import Self

from armine_sql.mining.counting import costs
from armine_sql.mining.counting.lists import Lists
from armine_sql.mining.counting.shape import LONGEST_SLICED
from armine_sql.templates import Hole, Sql, sql


@dataclass(frozen=True)
class Giants:
    lists: Lists
    longest: Hole = 0  # the size of the longest list that is not one
    baskets: Hole = 0

    @classmethod
    def in_script(cls, lists: Lists, least: Hole) -> Self:
        """A script finds them as it runs, and takes only those that are too long to slice."""
        number = lists.job.engine.number
        holes = {"least": least, "most": costs.MOST_GIANTS, "sliced": LONGEST_SLICED}
        longest = number("longest", lists.render("pairs#longest", baskets=lists.table, **holes))
        giants = cls(lists, longest).table
        return cls(lists, longest, number("giants", sql("SELECT sum(weight) FROM {t}", t=giants)))

    @property
    def table(self) -> Sql:
        return self._part(giants=True)

    @property
    def others(self) -> Sql:
        return self._part(giants=False) if self.baskets else self.lists.table

    def added_to(self, pairs: Sql) -> Sql:
        """The pairs that the other lists have given, with their counts made whole."""
        if not self.baskets:
            return pairs
        most = self.baskets if isinstance(self.baskets, int) else costs.MOST_GIANTS
        bits = {"width": ceil(most / costs.WORD), "WORD": costs.WORD}
        return self.lists.render("pairs#with_giants", pairs=pairs, baskets=self.table, **bits)

    def _part(self, *, giants: bool) -> Sql:
        holes = {"baskets": self.lists.table, "giants": giants, "longest": self.longest}
        return self.lists.render("pairs#within", **holes)
