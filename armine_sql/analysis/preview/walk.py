"""Estimate the size of the itemset tree by descending a weighted sample of it (Knuth, 1975).

The miner counts items and pairs. From there each level extends only some of its itemsets, each of
which stands for those like it that were passed over, so a level's work is bounded on any data.
"""

from collections import Counter as Tally
from dataclasses import dataclass, field, replace

from armine_sql.engines.base import Table
from armine_sql.mining import bitmaps
from armine_sql.mining.apriori import find_itemsets
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.counting import Counter
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.shape import Shape
from armine_sql.templates import Hole, Sql, render, sql, subquery

CANDIDATES_A_LEVEL = 30_000
LEAST_A_STRATUM = 12


def thinned(rows: Sql, *, stratum: Sql, mass: Sql, wanted: Hole, order: Sql) -> Sql:
    """About `wanted` rows of each stratum, as a subquery, with their `new_weight`."""
    holes = {"rows": rows, "stratum": stratum, "mass": mass, "order": order}
    return subquery(render("analysis/preview/thinned", **holes, wanted=wanted))


@dataclass
class Walk:
    """`rungs` has each segment's min_count at each threshold. Rung 0 is the highest threshold.

    An itemset's `rung` is the first at which it is frequent, and it is so at all that follow.
    """

    job: Job
    baskets: Baskets
    rungs: Table
    reach: int  # the number of rungs that are still within the budget
    levels: list[Level] = field(default_factory=list)
    found: dict[int, Tally[int]] = field(default_factory=dict)  # by size, then by rung
    exact_rungs: int = 0
    counter: Counter | None = None  # before its first step

    def run(self, segments: Table) -> None:
        options, self.exact_rungs = self.job.options, self.reach
        short = replace(options, max_len=min(2, options.max_len or 2), rules=False)
        mined = find_itemsets(Job(self.job.engine, short), self.baskets, segments)
        items, *pairs = mined.levels
        self._add(subquery(render("analysis/preview/singles", items=items.table)))
        if pairs:
            seeds = render(
                "analysis/preview/pairs",
                items=items.table,
                pairs=pairs[0].table,
                walked=self.levels[0].table,
            )
            self._descend(mined.items.table, self._add(subquery(seeds)))

    def itemsets(self, rung: int, size: int | None = None) -> float:
        sizes = self.found if size is None else [size]
        return sum(n for k in sizes for first, n in self.found[k].items() if first <= rung)

    def _descend(self, items: Table, extensions: Tally[int]) -> None:
        counter = None
        while extensions and len(self.levels) != self.job.options.max_len:
            candidates = self._candidates(extensions)
            if not candidates.rows:
                return
            if counter is None:
                self.counter = self._counter(items)
                counter = replace(self.counter)
            counts = subquery(counter.count(self.levels[-1], candidates))
            counted = sql(
                "(SELECT * FROM {c} AS candidate JOIN {counts} AS counts USING (candidate_id))",
                c=candidates,
                counts=counts,
            )
            extensions = self._add(counted)

    def _add(self, counted: Sql) -> Tally[int]:
        """Keep a level. Returns how many candidates each rung's itemsets would give."""
        k = len(self.levels) + 1
        select = render(
            "analysis/preview/level", counted=counted, rungs=self.rungs, reach=self.reach
        )
        table = self.job.engine.build(f"sampled{k}", select)
        self.levels.append(Level(k, table, None, "sampled", 0))
        totals = sql("SELECT rung, sum(weight), sum(siblings) FROM {t} GROUP BY rung", t=table)
        rows = self.job.engine.fetch(totals)
        self.found[k] = Tally({rung: weight for rung, weight, _ in rows})
        while self.reach and self.itemsets(self.reach - 1) > self.job.options.max_itemsets:
            self.reach -= 1
        return Tally({rung: int(n) for rung, _, n in rows if n and rung < self.reach})

    def _candidates(self, extensions: Tally[int]) -> Table:
        """The highest thresholds are followed in full, for as long as that is cheap."""
        level, whole, spent = self.levels[-1], 0, 0
        while whole < self.reach and spent + extensions[whole] <= CANDIDATES_A_LEVEL:
            spent, whole = spent + extensions[whole], whole + 1
        self.exact_rungs = min(self.exact_rungs, whole)
        parents = render("analysis/preview/parents", level=level.table, reach=self.reach)
        share = CANDIDATES_A_LEVEL // max(1, self.reach - whole)
        wanted = sql(
            "CASE WHEN rung < {whole} THEN 1e18 ELSE greatest({least}, {share} / cost) END",
            whole=whole,
            least=LEAST_A_STRATUM,
            share=share,
        )
        sample = thinned(
            subquery(parents),
            stratum=sql("rung, breadth"),
            mass=sql("mass"),
            wanted=wanted,
            order=sql("siblings ASC, support_count ASC, id ASC"),
        )
        select = render(
            "analysis/preview/candidates",
            parents=sample,
            level=level.table,
            pairs=self.levels[1].table,
            reach=self.reach,
        )
        return self.job.engine.build(f"sampled_candidates{level.k + 1}", select)

    def _counter(self, items: Table) -> Counter:
        select = self.job.render(
            "mining/prepare/merged_baskets",
            baskets=self.baskets.packed,
            items=items,
            last_code=self.baskets.codes.last_code,
        )
        merged = self.job.engine.build("sampled_baskets", select)
        shape = Shape.of(self.job, merged, items)
        return bitmaps.global_counter(self.job, merged, shape, self.levels[0])
