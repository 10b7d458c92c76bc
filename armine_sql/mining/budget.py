"""Stop a run that would find too much, as soon as that is certain."""

from bisect import bisect_right
from dataclasses import dataclass
from math import comb
from typing import NoReturn

from armine_sql.engines.base import Table
from armine_sql.engines.script import fail_if
from armine_sql.errors import BudgetError
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import Level, last_id
from armine_sql.mining.shape import Shape
from armine_sql.templates import Hole, Sql, render, sql, when

# Smaller levels are cheaper to extend than to examine.
LARGE_PAIRS = 4_000  # which can make 120,000 triples
_LARGE_LEVEL = 20_000
_FEWER_ITEMSETS = "Raise --minsup, or set --max-len or --max-basket"
_FEWER_RULES = "Raise --minsup or --minconf, or set --max-consequent, --max-len or --no-rules"


@dataclass(frozen=True)
class Budget:
    job: Job
    segments: Table

    def limit_itemsets(self, levels: list[Level], most: int | None) -> Sql:
        """A LIMIT just past the budget, unless the next level's `most` rows cannot pass it."""
        left = self.job.options.max_itemsets - _found(levels)
        return when(most is None or most > left, "LIMIT {limit}", limit=max(left, 0) + 1)

    def check_levels(self, levels: list[Level], longest: int) -> None:
        """`longest` is the most frequent items that a basket holds."""
        options, newest = self.job.options, levels[-1]
        if not self.job.engine.executes:
            self._check_in_script(levels)
            return
        if _found(levels) > options.max_itemsets:
            self._refuse_itemsets(f"Pass {newest.k} found", self._busiest(newest.table))
        if self._keeps_every_rule and self.most_rules(levels) > options.max_rules:
            self._refuse_rules(newest.table)
        large = LARGE_PAIRS if newest.k == 2 else _LARGE_LEVEL
        # A set that proves too much has all its subsets of this size in the level.
        if (enough := self._enough(longest)) and (newest.table.rows or 0) >= max(
            large, comb(enough, newest.k)
        ):
            select = render("mining/shared_items", level=newest.table, previous=levels[-2].table)
            self._check_shared(select, beside=newest.k - 1)

    def check_largest(self, merged: Table, shape: Shape) -> None:
        """Before any pair is counted: do the largest baskets alone prove too many itemsets?"""
        if shortest := self._enough(shape.longest):
            if shape.segments == 1:
                shortest = max(shortest, shape.without_longest(shape.least_count - 1).longest)
            select = render(
                "mining/shared_by_largest",
                baskets=merged,
                segments=self.segments,
                shortest=shortest,
            )
            self._check_shared(select, beside=0)

    def most_rules(self, levels: list[Level], size: int | None = None) -> int:
        """The number of rules at minconf 0: all of them, or those of one consequent size."""
        return sum((level.table.rows or 0) * self._splits(level.k, size) for level in levels)

    def _splits(self, k: int, size: int | None = None) -> int:
        widest = min(k - 1, self.job.options.max_consequent or k)
        return sum(comb(k, right) for right in range(1, widest + 1) if size in (None, right))

    def _check_in_script(self, levels: list[Level]) -> None:
        most = self.job.options.max_itemsets
        fail_if(
            self.job.engine,
            sql("{found} > {most}", found=last_id(levels), most=most),
            f"Pass {levels[-1].k} found over {most:,} itemsets. "
            f"{self._advice(_FEWER_ITEMSETS)}; or allow more with --max-itemsets.",
        )
        if self._keeps_every_rule and len(levels) > 1:
            rules = total((row_count(lv.table), self._splits(lv.k)) for lv in levels[1:])
            self.check_rules_in_script(rules)

    def check_rules_in_script(self, found: Hole) -> None:
        most = self.job.options.max_rules
        fail_if(
            self.job.engine,
            sql("{found} > {most}", found=found, most=most),
            f"There are over {most:,} rules. "
            f"{self._advice(_FEWER_RULES)}; or allow more with --max-rules.",
        )

    def check_rules(self, select: Sql, left: int) -> None:
        """Count rules before they are stored, stopping as soon as there are too many."""
        first = sql("(SELECT segment_id FROM (\n{r}\n) AS rule LIMIT {n})", r=select, n=left + 1)
        [found] = self.job.numbers(sql("SELECT count(*) FROM {first} AS found", first=first))
        if found > left:
            self._refuse_rules(first)

    def _refuse_rules(self, rows: Sql) -> NoReturn:
        raise BudgetError(
            f"There are over {self.job.options.max_rules:,} rules{self._where(self._busiest(rows))}"
            f". {self._advice(_FEWER_RULES)}; or allow more with --max-rules."
        )

    @property
    def _keeps_every_rule(self) -> bool:
        options = self.job.options
        narrowed = options.confidence or options.shape_rules or options.across
        return options.rules and not narrowed

    def _check_shared(self, select: Sql, beside: int) -> None:
        if self.job.options.taxonomy:  # not every subset is permitted
            return
        for segment_id, shared in self.job.engine.fetch(select):
            if self._subsets(shared + beside) > self.job.options.max_itemsets:
                cause = f"{shared + beside:,} items are frequent together, which alone makes"
                self._refuse_itemsets(cause, segment_id)

    def _enough(self, longest: int) -> int | None:
        """The fewest items whose subsets alone pass the budget, if a basket holds that many."""
        sizes = range(longest + 1)
        fewest = bisect_right(sizes, self.job.options.max_itemsets, key=self._subsets)
        return fewest if fewest in sizes else None

    def _subsets(self, items: int) -> int:
        # Subsets of up to 64 items are enough to pass any budget.
        longest = min(items, self.job.options.max_len or items, 64)
        return sum(comb(items, size) for size in range(1, longest + 1))

    def _refuse_itemsets(self, cause: str, segment_id: int) -> NoReturn:
        raise BudgetError(
            f"{cause} over {self.job.options.max_itemsets:,} itemsets{self._where(segment_id)}. "
            f"{self._advice(_FEWER_ITEMSETS)}; or allow more with --max-itemsets."
        )

    def _advice(self, advice: str) -> str:
        if self.job.options.top:
            return advice.replace("--minsup", "--min-count")
        return (
            advice.replace("--minsup", "--minsup or --min-count") if self.job.options.by else advice
        )

    def _busiest(self, rows: Sql) -> int:
        if not self.job.options.by:
            return 0
        return self.job.numbers(render("mining/busiest_segment", rows=rows))[0]

    def _where(self, segment_id: int) -> str:
        select = sql(
            "SELECT CAST(segment AS VARCHAR), min_count FROM {segments} WHERE segment_id = {id}",
            segments=self.segments,
            id=segment_id,
        )
        [(segment, min_count)] = self.job.engine.fetch(select)
        if not self.job.options.by:
            return f" at a support count of {min_count:,}"
        shown = "NULL" if segment is None else repr(segment)
        return f", most of all in the segment {shown}, at a support count of {min_count:,}"


def _found(levels: list[Level]) -> int:
    return sum(level.table.rows or 0 for level in levels)
