"""Stop a run that would find too much, as soon as that is certain."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from math import comb

from armine_sql.engines.base import Table
from armine_sql.errors import BudgetError
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import Level, last_id
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.mining.prepare.items import Items
from armine_sql.templates import Hole, Sql, sql

# A level that makes fewer candidates is cheaper to extend than to examine.
MANY_JOINS = 100_000
# Pass 2 on shorter baskets is cheap, and the check after it is stronger.
LONG_BASKET = 2_000
# The subsets of this many items pass any budget.
_BOUNDLESS = 64
_FEWER_ITEMSETS = "Raise {minsup}, or set --max-len or --max-basket"
_SHALLOWER_SEARCH = "--top must search that far. Set --max-len, such as 3, or raise --min-count"
_FEWER_RULES = "Raise {minsup} or --minconf, or set --max-consequent, --max-len or --no-rules"


@dataclass
class Budget:
    job: Job
    items: Items
    _foreseen: int = 0  # itemsets that are sure to follow from the level that is being made

    def limit_after(self, levels: list[Level]) -> int | None:
        """A LIMIT for the next level just past the budget, unless that level cannot pass it."""
        found, joins = last_id(levels), levels[-1].joins
        left = self.job.options.max_itemsets - (found if isinstance(found, int) else 0)
        return None if isinstance(joins, int) and joins <= left else left + 1

    def check_levels(self, baskets: Baskets, levels: list[Level]) -> None:
        newest, is_examined = levels[-1], self._foreseen > 0
        self._check_itemsets(last_id(levels), f"Pass {newest.k} found", newest.table)
        if self.keeps_every_rule and newest.k > 1:
            self.check_rule_count(self.most_rules(levels), newest.table)
        if newest.k == 1:
            self._check_largest(baskets, newest)
        elif isinstance(newest.joins, int) and newest.joins >= MANY_JOINS and not is_examined:
            self._check_extensions(levels[:-1], newest.table, last_id(levels))
        self._foreseen = 0

    def check_pieces(self, levels: list[Level], kept: list[Table]) -> None:
        """`kept` has the frequent candidates of each piece of the next level so far."""
        found = total([(last_id(levels), 1), *((row_count(piece), 1) for piece in kept)])
        segments = sql("(SELECT * FROM {k} JOIN {i} USING (code))", k=kept[-1], i=self.items.table)
        self._check_itemsets(found, f"Pass {len(levels) + 1} found", segments)
        self._check_extensions(levels, kept[-1], found)

    def check_rules(self, spent: Hole, rules: Sql) -> None:
        """Count rules before they are stored, stopping as soon as there are too many."""
        left = self.job.options.max_rules - (spent if isinstance(spent, int) else 0)
        first = self.job.render("budget#first_rules", rules=rules, limit=left + 1)
        found = self.job.engine.number("rules", sql("SELECT count(*) FROM {f} AS f", f=first))
        self.check_rule_count(total([(spent, 1), (found, 1)]), first)

    @property
    def keeps_every_rule(self) -> bool:
        options = self.job.options
        chosen = options.confidence or options.shape_rules or options.across or options.condensed
        return options.rules and not (chosen or options.top)

    def most_rules(self, levels: list[Level]) -> Hole:
        """The number of rules at minconf 0."""
        splits = self.job.options.splits
        return total((row_count(level.table), splits(level.k)) for level in levels)

    def _check_largest(self, baskets: Baskets, singles: Level) -> None:
        """Before any pair is counted: do the largest baskets alone prove too many itemsets?"""
        if baskets.longest < LONG_BASKET:
            return
        sizes = range(min(baskets.longest, singles.table.rows or 0) + 1)
        enough = bisect_right(sizes, self.job.options.max_itemsets, key=self._subsets)
        if enough in sizes:
            holes = {"baskets": baskets.packed, "segments": self.items.segments, "shortest": enough}
            for segment_id, shared in self._search("shared_by_largest", singles.table, **holes):
                cause = f"{shared:,} items are frequent together, which alone makes"
                self._check_itemsets(self._subsets(shared), cause, _only(segment_id))

    def _check_extensions(self, below: list[Level], children: Table, found: Hole) -> None:
        """Add up the longer itemsets that these children of the last level are sure to give."""
        prefix = len(below)
        room = (self.job.options.max_len or _BOUNDLESS) - prefix
        if room < 2:
            return
        sure = self._search("sure_extensions", children, previous=below[-1].table)
        for _, place, together, sets in sure:
            self._foreseen += sets * sum(comb(place - 1, n) for n in range(1, min(together, room)))
            cause = f"Sets of {prefix + sure[0][2]:,} items are frequent together, which makes"
            self._check_itemsets(total([(found, 1), (self._foreseen, 1)]), cause, _only(sure[0][0]))

    def _search(self, step: str, level: Table, **holes: object) -> list[list[int]]:
        if self.job.options.condensed:  # it does not make each subset of what is frequent
            return []
        holes |= {"level": level}
        select = self.job.render(f"budget#{step}", ancestors=self.items.ancestors, **holes)
        return [[*map(int, row)] for row in self.job.engine.peek(select) or []]

    def _subsets(self, items: int) -> int:
        longest = min(items, self.job.options.max_len or _BOUNDLESS, _BOUNDLESS)
        return sum(comb(items, size) for size in range(1, longest + 1))

    def _check_itemsets(self, found: Hole, cause: str, rows: Sql) -> None:
        most = self.job.options.max_itemsets
        about = f"{cause} over {most:,} itemsets"
        self._check(found, most, lambda: self._error(about, rows, _FEWER_ITEMSETS, "itemsets"))

    def check_rule_count(self, found: Hole, rows: Sql) -> None:
        most = self.job.options.max_rules
        about = f"There are over {most:,} rules"
        self._check(found, most, lambda: self._error(about, rows, _FEWER_RULES, "rules"))

    def _check(self, found: Hole, most: int, error: Callable[[], BudgetError]) -> None:
        if not isinstance(found, int):
            self.job.engine.refuse_if(sql("{found} > {most}", found=found, most=most), error())
        elif found > most:
            raise error()

    def _error(self, about: str, rows: Sql, advice: str, what: str) -> BudgetError:
        """Where it can be seen, the message names the segment with the most of these `rows`."""
        options = self.job.options
        busiest = self.job.render("budget#busiest", rows=rows, segments=self.items.segments)
        for segment, min_count in self.job.engine.peek(busiest) or []:
            if options.by:
                shown = "NULL" if segment is None else repr(segment)
                about += f", most of all in the segment {shown},"
            about += f" at a support count of {min_count:,}"
        minsup = "--minsup or --min-count" if options.by else "--minsup"
        advice = _SHALLOWER_SEARCH if options.top else advice.format(minsup=minsup)
        may_condense = not (options.condensed or options.taxonomy or options.levels or options.top)
        condense = "; keep only the non-redundant results with --condensed" * may_condense
        return BudgetError(f"{about}. {advice}{condense}; or allow more with --max-{what}.")


def _only(segment_id: int) -> Sql:
    return sql("(SELECT {segment_id} AS segment_id)", segment_id=segment_id)
