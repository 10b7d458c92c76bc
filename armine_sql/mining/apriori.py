"""Apriori's level loop (Agrawal and Srikant, 1994): generate Ck, count it, keep Lk."""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.errors import ResultError
from armine_sql.mining.budget import Budget
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting.base import Counter
from armine_sql.mining.counting.planner import Planner
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level, as_itemsets, first_level, last_id, next_level
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.mining.prepare.items import Items, frequent_items
from armine_sql.plurals import counted
from armine_sql.templates import Sql, together

_SHARED_KEY = "By a rare chance, two itemsets have the same key. Change --minsup a little."


@dataclass(frozen=True)
class Itemsets:
    items: Items
    levels: list[Level]  # the last may be empty
    truncated: Sql  # whether --max-len left a candidate uncounted

    @property
    def found(self) -> list[Level]:
        return [level for level in self.levels if level.k == 1 or level.table.rows != 0]

    @property
    def rows(self) -> Sql:
        return as_itemsets(self.found)


def find_itemsets(job: Job, baskets: Baskets, segments: Table) -> Itemsets:
    """`segments` has the threshold of each."""
    job.start("Pass 1")
    items = frequent_items(job, baskets, segments)
    budget, levels = Budget(job, items), [first_level(job, items)]
    with Planner(job, baskets, segments.rows or 1) as planner:
        while True:
            newest = levels[-1]
            budget.check_levels(baskets, levels)
            job.finish(f"Pass {newest.k}", counted(newest.table.rows, "frequent itemset"))
            candidates = Candidates(job, newest, items.ancestors)
            if newest.joins == 0 or newest.k == job.options.max_len:
                break
            job.start(f"Pass {candidates.k}")
            levels.append(_next_level(budget, levels, candidates, planner.counter_for(levels)))
    _check_keys(job, levels)
    return Itemsets(items, levels, candidates.exist())


def _next_level(
    budget: Budget, levels: list[Level], candidates: Candidates, counter: Counter
) -> Level:
    """Count the candidates. Of each piece, only those that meet the threshold are kept."""
    job, kept = candidates.job, list[Table]()
    pieces, limit = counter.pieces(candidates), budget.limit_after(levels)
    counts = filter(None, (counter.count(candidates, piece) for piece in pieces))
    selects = (
        job.render("level#frequent", k=candidates.k, counted=one, limit=limit) for one in counts
    )
    if len(pieces) == 1:
        frequent = next(selects)
    else:
        for select in selects:
            kept.append(job.build(f"frequent{candidates.k}", select))
            budget.check_pieces(levels, kept)
        frequent = together(kept)
    level = next_level(job, budget.items, levels, frequent, counter.name, candidates.number)
    candidates.free()
    job.drop(kept)
    return level


def _check_keys(job: Job, levels: list[Level]) -> None:
    """Rules and views look subsets up by a 60-bit key, so no two itemsets may share one."""
    shared = job.render("level#share_a_key", itemsets=as_itemsets(levels), last_id=last_id(levels))
    job.engine.refuse_if(shared, ResultError(_SHARED_KEY))
