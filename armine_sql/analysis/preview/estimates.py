"""What a ladder of thresholds would give. The miner finds out, on a sample and under a budget."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from math import ceil

from armine_sql.engines.base import Table
from armine_sql.errors import BudgetError
from armine_sql.mining.apriori import find_itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets, thresholds
from armine_sql.mining.rules import find_rules
from armine_sql.options.thresholds import parse_minsup
from armine_sql.templates import Sql, render

# The thresholds of each line are tried in one run, at the lowest of them.
LADDER = (
    ("90%", "80%", "70%"),
    ("60%", "50%", "40%", "30%", "20%", "10%", "5%", "2%", "1%"),
    ("0.5%", "0.2%", "0.1%"),
    ("0.05%",),
    ("0.02%",),
    ("0.01%",),
)
MOST_ITEMSETS, MOST_RULES = 500_000, 10_000_000
# A sample is large enough if its lowest threshold is this many baskets.
SAMPLED_COUNT = 100
SMALLEST_SAMPLE = 10_000
# Unless asked, nobody needs a threshold that gives more rules, or rests on fewer baskets.
_ENOUGH_RULES = 100_000
_FEWEST_BASKETS = 5


@dataclass(frozen=True)
class Estimate:
    """`itemsets` and `rules` are None where there are too many to count."""

    minsup: str
    min_count: int  # with segments, the greatest of theirs
    itemsets: int | None = None
    rules: int | None = None
    longest: int | None = None
    exact: bool = False


@dataclass(frozen=True)
class _Threshold:
    minsup: str
    segments: Table
    min_count: int


class Ladder:
    def __init__(self, job: Job, baskets: Baskets) -> None:
        self.job, self.baskets = job, baskets
        self.limits = replace(
            job.options,
            max_itemsets=min(job.options.max_itemsets, MOST_ITEMSETS),
            max_rules=min(job.options.max_rules, MOST_RULES),
        )
        [self.largest] = self._numbers("largest_segment")

    def estimates(self, asked: Sequence[object]) -> list[Estimate]:
        """From the highest threshold down. Without any asked for, only the telling ones."""
        if asked:
            steps = sorted(map(self._threshold, asked), key=lambda step: -step.min_count)
            return [one for step in steps for one in self._tried([step])]
        found: list[Estimate] = []
        for one in (one for steps in self._default_steps() for one in self._tried(steps)):
            found = [*found, one] if found and found[-1].rules else [one]
            if one.rules is None or one.rules > _ENOUGH_RULES:
                break
        return found

    def _default_steps(self) -> Iterator[list[_Threshold]]:
        fewest = min(self.largest, max(2, min(_FEWEST_BASKETS, self.largest // SAMPLED_COUNT)))
        every = (minsup for line in LADDER for minsup in line)
        distinct = {next(same) for count, same in groupby(every, self._count) if count >= fewest}
        for line in LADDER:
            yield [self._threshold(minsup) for minsup in line if minsup in distinct]

    def _count(self, minsup: object) -> int:
        support = parse_minsup(minsup)
        is_share = isinstance(support, Fraction)
        return max(self.limits.floor, ceil(support * self.largest)) if is_share else int(support)

    def _threshold(self, minsup: object) -> _Threshold:
        segments = thresholds(self.job, self.baskets, parse_minsup(minsup))
        return _Threshold(str(minsup), segments, self._count(minsup))

    def _tried(self, steps: list[_Threshold]) -> Iterator[Estimate]:
        """Mine at the last of these. If that gives too much, go down them one by one."""
        found = self._mined(steps) if steps else []
        if len(steps) > 1 and found[-1].rules is None:
            yield from (one for step in steps for one in self._mined([step]))
        else:
            yield from found

    def _mined(self, steps: list[_Threshold]) -> list[Estimate]:
        job, one_in = Job(self.job.engine, self.limits), self._sampling(steps[-1])
        found = [Estimate(step.minsup, step.min_count) for step in steps]
        scaled = [self._render("scaled", segments=step.segments, one_in=one_in) for step in steps]
        with contextlib.suppress(BudgetError):
            baskets, lowest = self._sample(job, one_in), job.build("segments", scaled[-1])
            job.options = replace(self.limits, rules=False)
            itemsets = find_itemsets(job, baskets, lowest)
            sizes = [self._sizes(segments, itemsets.rows) for segments in scaled]
            found = [
                replace(one, itemsets=by.total(), longest=max(by, default=0), exact=one_in == 1)
                for one, by in zip(found, sizes, strict=True)
            ]
            job.options = self.limits
            # At minconf 0 the sizes of the itemsets tell the number of rules, so none is made.
            counts = [sum(n * self.limits.splits(k) for k, n in by.items()) for by in sizes]
            if self.limits.confidence and counts[-1]:
                rules = job.build("rules", find_rules(job, baskets, itemsets))
                counts = [self._numbers("rule_count", segments=s, rows=rules)[0] for s in scaled]
            found = [replace(one, rules=n) for one, n in zip(found, counts, strict=True)]
        job.drop(job.tables)
        return found

    def _sampling(self, lowest: _Threshold) -> int:
        """The sample takes one basket in this many. Segments are too small to spare any."""
        most = min(lowest.min_count // SAMPLED_COUNT, self.largest // SMALLEST_SAMPLE)
        return 1 if self.limits.by or self.baskets.transactions else max(1, most)

    def _sample(self, job: Job, one_in: int) -> Baskets:
        if one_in == 1:
            return self.baskets
        packed = job.build("sample", self._render("sample", one_in=one_in))
        supports = job.render("prepare/baskets#supports", packed=packed, transactions=None)
        return replace(self.baskets, packed=packed, supports=job.build("supports", supports))

    def _sizes(self, segments: Sql, itemsets: Sql) -> Counter[int]:
        select = self._render("by_size", segments=segments, rows=itemsets)
        return Counter(dict(self.job.engine.peek(select) or []))

    def _numbers(self, step: str, **holes: object) -> list[int]:
        return self.job.numbers(self._render(step, **holes)) or []

    def _render(self, step: str, **holes: object) -> Sql:
        return render(f"analysis/preview#{step}", baskets=self.baskets, **holes)
