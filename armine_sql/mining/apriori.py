"""Apriori's level loop (Agrawal and Srikant, 1994): generate Ck, count it, keep Lk."""

from dataclasses import dataclass
from time import perf_counter

from armine_sql.engines.base import Table
from armine_sql.mining import bitmaps, costs, pairs
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.budget import Budget
from armine_sql.mining.chunks import build_from, row_ranges
from armine_sql.mining.counting import Counter, join_counter
from armine_sql.mining.items import Items, frequent_items
from armine_sql.mining.job import Job, counted, row_count
from armine_sql.mining.levels import Level, apriori_gen, last_id
from armine_sql.mining.shape import Shape
from armine_sql.templates import Hole, Sql, commas, each, render, sql


@dataclass(frozen=True)
class Itemsets:
    items: Items
    segments: Table
    ancestors: Table | None
    levels: list[Level]  # the last may be empty
    truncated: Sql


def find_itemsets(job: Job, baskets: Baskets, segments: Table) -> Itemsets:
    return _Search(job, baskets, segments).run()


class _Search:
    def __init__(self, job: Job, baskets: Baskets, segments: Table) -> None:
        self.job, self.engine, self.baskets = job, job.engine, baskets
        self.budget = Budget(job, segments)
        self.levels: list[Level] = []
        self.counter: Counter | None = None
        self.ancestors: Table | None = None
        self.started = perf_counter()

    def run(self) -> Itemsets:
        items = self._first_pass()
        if self._may_grow():
            merged = self._merge(items)
            shape = Shape.of(self.job, merged, items.table) if self.engine.executes else None
            self._second_pass(merged, shape)
            while self._may_grow():
                self._later_pass(merged, shape)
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
        table = self.engine.build("L1", render("mining/prepare/first_level", items=items.table))
        self._add(table, None, "direct")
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

    def _second_pass(self, merged: Table, shape: Shape | None) -> None:
        items, counting = self.levels[0], self.job.options.counting
        if shape:
            self.budget.check_largest(merged, shape.longest)
        if not shape or counting == "join" or (counting == "auto" and costs.prefers_joins(shape)):
            self.counter = join_counter(self.engine, merged, items)
            self._keep(pairs.by_join(items, self.counter.base), None, "join")
        elif costs.prefers_bitmaps_for_pairs(shape):
            self.counter = bitmaps.global_counter(self.job, merged, shape, items)
            self._later_pass(merged, shape)
        else:
            select = pairs.by_unnest(self.job, items, merged, shape)
            with self.engine.dense_keys(pairs.key_count(shape), shape.pairs(shape.longest)):
                self._keep(select, None, "direct")

    def _later_pass(self, merged: Table, shape: Shape | None) -> None:
        previous = self.levels[-1]
        self.job.report(f"Pass {previous.k + 1}")
        candidates = self.engine.build(f"C{previous.k + 1}", apriori_gen(previous))
        if candidates.rows == 0:
            nothing = sql("SELECT *, upper_bound AS support_count FROM {c}", c=candidates)
            self._keep(nothing, candidates, "none")
            return
        if self.counter is None:
            assert shape
            self.counter = self._choose_bitmaps(merged, shape, candidates)
        counts = self.counter.count(previous, candidates)
        select = render("mining/counted", candidates=candidates, counts=counts)
        self._keep(select, candidates, self.counter.name)
        if self.engine.executes:
            self.engine.drop(candidates)

    def _choose_bitmaps(self, merged: Table, shape: Shape, candidates: Table) -> Counter:
        if costs.prefers_projection(shape, candidates.rows or 0):
            return bitmaps.projected_counter(self.job, merged, shape, self.levels, candidates)
        return bitmaps.global_counter(self.job, merged, shape, self.levels[0])

    def _keep(self, supports: Sql, candidates: Table | None, counting: str) -> None:
        k = len(self.levels) + 1
        permitted = sql("")
        if k == 2 and self.ancestors:
            permitted = render("mining/unrelated", ancestors=self.ancestors)
        most = candidates.rows if candidates else (self.levels[0].table.rows or 2**32) ** 2 // 2
        places = range(1, k + 1)
        select = render(
            "mining/frequent",
            k=k,
            counted=supports,
            last_id=last_id(self.levels),
            columns=commas(each("item{n}", places) + each("subset{n}", places)),
            permitted=permitted,
            limit=self.budget.limit_itemsets(self.levels, most),
        )
        listed = row_count(candidates) if candidates else None
        self._add(self.engine.build(f"L{k}", select), listed, counting)

    def _add(self, table: Table, candidates: Hole | None, counting: str) -> None:
        k, started, self.started = len(self.levels) + 1, self.started, perf_counter()
        self.levels.append(Level(k, table, candidates, counting, self.started - started))
        self.budget.check_levels(self.levels)
        self.job.report(f"Pass {k}", counted(table.rows, "frequent itemset"))

    def _truncated(self) -> Sql:
        """Whether --max-len left a candidate uncounted."""
        newest = self.levels[-1]
        if newest.k != self.job.options.max_len:
            return sql("FALSE")
        return sql("EXISTS (\n{candidates}\n)", candidates=apriori_gen(newest))
