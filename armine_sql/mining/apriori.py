"""Apriori's level loop (Agrawal and Srikant, 1994): generate Ck, count it, keep Lk."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from time import perf_counter

from armine_sql.engines.base import Table
from armine_sql.mining import bitmaps, costs, pairs, small_passes
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.budget import Budget
from armine_sql.mining.chunks import build_from, chunk_count, row_ranges
from armine_sql.mining.counting import Counter, join_counter
from armine_sql.mining.items import Items, frequent_items
from armine_sql.mining.job import Job, row_count
from armine_sql.mining.keys import check_keys
from armine_sql.mining.levels import Level, all_itemsets, apriori_gen, frequent, last_id
from armine_sql.mining.shape import Shape
from armine_sql.plurals import counted
from armine_sql.templates import Hole, Sql, render, sql, when


@dataclass(frozen=True)
class Itemsets:
    items: Items
    segments: Table
    ancestors: Table | None
    levels: list[Level]  # the last may be empty
    truncated: Sql

    @property
    def found(self) -> list[Level]:
        return [level for level in self.levels if level.k == 1 or level.table.rows != 0]

    @property
    def rows(self) -> Sql:
        return all_itemsets(self.levels)


def find_itemsets(job: Job, baskets: Baskets, segments: Table) -> Itemsets:
    return _Search(job, baskets, segments).run()


class _Search:
    def __init__(self, job: Job, baskets: Baskets, segments: Table) -> None:
        self.job, self.engine, self.baskets = job, job.engine, baskets
        self.budget = Budget(job, segments)
        self.levels: list[Level] = []
        self.counter: Counter | None = None
        self.shape: Shape | None = None  # a script has none
        self.ancestors: Table | None = None
        self.started = perf_counter()

    def run(self) -> Itemsets:
        items = self._first_pass()
        if self._may_grow():
            merged = self._merge(items)
            self.shape = Shape.of(self.job, merged, items.table) if self.engine.executes else None
            self._second_pass(merged)
            while self._may_grow():
                if self.counter and small_passes.suit(self.job, self.counter, self.levels[-1]):
                    self._small_passes(self.counter)
                else:
                    self._later_pass(merged)
        check_keys(self.job, self.levels)
        segments = self.budget.segments
        return Itemsets(items, segments, self.ancestors, self.levels, self._truncated())

    def _may_grow(self) -> bool:
        newest = self.levels[-1]
        joinable = newest.table.rows is None or newest.table.rows > 1
        return joinable and newest.k != self.job.options.max_len

    def _first_pass(self) -> Items:
        self.job.report("Pass 1")
        items = frequent_items(self.job, self.baskets, self.budget.segments)
        if lineage := self.baskets.lineage:
            select = render("mining/prepare/frequent_ancestors", lineage=lineage, items=items.table)
            self.ancestors = self.engine.build("frequent_ancestors", select)
        self._add(self._timed(items.table, None, "direct"))
        return items

    def _merge(self, items: Items) -> Table:
        self.job.report("Pass 2")
        codes = self.baskets.codes
        selects = (
            self.job.render(
                "mining/prepare/merged_baskets",
                baskets=part,
                items=items.table,
                last_code=codes.last_code,
            )
            for part in row_ranges(self.job, self.baskets.packed, codes.coded_lines)
        )
        return build_from(self.job, "merged_baskets", selects)

    def _second_pass(self, merged: Table) -> None:
        items, shape, counting = self.levels[0], self.shape, self.job.options.counting
        if shape:
            self.budget.check_largest(merged, shape)
        if not shape or counting == "join" or (counting == "auto" and costs.prefers_joins(shape)):
            self.counter = join_counter(self.engine, merged, items)
            self._keep(self._pairs(pairs.by_join(items, self.counter.base)), None, "join")
        elif costs.prefers_bitmaps_for_pairs(shape):
            self.counter = bitmaps.global_counter(self.job, merged, shape, items)
            self._later_pass(merged)
        else:
            select, slots = pairs.by_unnest(self.job, merged, shape)
            with self.engine.dense_keys(slots):
                self._keep(self._pairs(select), None, "direct")

    def _pairs(self, counts: Sql) -> Sql:
        items = self.levels[0].table
        return render("mining/pairs/counted", pairs=counts, items=items, permitted=self._permitted)

    def _later_pass(self, merged: Table) -> None:
        previous = self.levels[-1]
        self.job.report(f"Pass {previous.k + 1}")
        candidates = build_from(self.job, f"C{previous.k + 1}", self._candidates(previous))
        if candidates.rows == 0:
            nothing = sql("SELECT *, upper_bound AS support_count FROM {c}", c=candidates)
            self._keep(nothing, candidates, "none")
            return
        if self.counter is None:
            assert self.shape
            self.counter = self._choose_bitmaps(merged, self.shape, candidates)
        self._catch_up(self.counter)
        counts = self.counter.count(previous, candidates)
        select = render("mining/counted", candidates=candidates, counts=counts)
        self._keep(select, candidates, self.counter.name)
        if self.engine.executes:
            self.engine.drop(candidates)

    def _small_passes(self, counter: Counter) -> None:
        self.job.report(f"Pass {len(self.levels) + 1}")
        for level in small_passes.run(self.job, counter, self.levels, self._permitted):
            self._add(level)
        self.started = perf_counter()

    def _catch_up(self, counter: Counter) -> None:
        """Small passes keep no covers, so make again those that lead to the newest level."""
        for level, following in pairwise(self.levels[counter.depth :]):
            generators = "(SELECT prefix_id, is_generator AS is_open FROM {level})"
            counter.descend(level, sql(generators, level=following.table))

    def _candidates(self, previous: Level) -> Iterator[Sql]:
        """Pruning groups each candidate's subsets into a list, so it may have to go in chunks."""
        chunks = chunk_count(self.job, 2 * previous.k * (previous.table.rows or 0))
        for n in range(chunks):
            in_chunk = when(chunks > 1, "AND p.id % {of} = {n}", of=chunks, n=n)
            yield apriori_gen(previous.table, previous.k + 1, self._permitted, in_chunk)

    def _choose_bitmaps(self, merged: Table, shape: Shape, candidates: Table) -> Counter:
        pair_supports = sql("SELECT sum(support_count) FROM {pairs}", pairs=self.levels[1].table)
        if costs.prefers_projection(shape, candidates.rows or 0, *self.job.numbers(pair_supports)):
            return bitmaps.projected_counter(self.job, merged, shape, self.levels, candidates)
        return bitmaps.global_counter(self.job, merged, shape, self.levels[0])

    def _keep(self, supports: Sql, candidates: Table | None, counting: str) -> None:
        levels = self.levels
        most = candidates.rows if candidates else (levels[0].table.rows or 2**32) ** 2 // 2
        limit = self.budget.limit_itemsets(levels, most)
        select = frequent(levels[0], levels[-1].table, supports, last_id(levels), limit)
        table = self.engine.build(f"L{len(levels) + 1}", select)
        self._add(self._timed(table, row_count(candidates) if candidates else None, counting))

    def _timed(self, table: Table, candidates: Hole | None, counting: str) -> Level:
        started, self.started = self.started, perf_counter()
        return Level(len(self.levels) + 1, table, candidates, counting, self.started - started)

    def _add(self, level: Level) -> None:
        self.levels.append(level)
        self.budget.check_levels(self.levels, self.shape.longest if self.shape else 0)
        self.job.report(f"Pass {level.k}", counted(level.table.rows, "frequent itemset"))

    @property
    def _permitted(self) -> Sql:
        return render("mining/unrelated", ancestors=self.ancestors) if self.ancestors else sql("")

    def _truncated(self) -> Sql:
        """Whether --max-len left a candidate uncounted."""
        newest = self.levels[-1]
        if newest.k != self.job.options.max_len:
            return sql("FALSE")
        candidates = apriori_gen(newest.table, newest.k + 1, self._permitted)
        return sql("EXISTS (\n{candidates}\n)", candidates=candidates)
