"""What a ladder of thresholds would give. The miner finds out, on a sample and under a budget."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import ceil

from armine_sql.engines.base import Table
from armine_sql.errors import BudgetError
from armine_sql.mining.apriori import find_itemsets
from armine_sql.mining.extensions.condensed import find_closed
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets, thresholds
from armine_sql.mining.rules import find_rules
from armine_sql.options.mining import MiningOptions
from armine_sql.options.thresholds import LARGEST_COUNT, parse_minsup
from armine_sql.templates import Sql, render, sql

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
    closed: int | None = None  # with --condensed, or where the itemsets are too many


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
        found = self._mined(steps, self.limits) if steps else []
        if len(steps) > 1 and found[-1].rules is None:
            yield from (one for step in steps for one in self._tried([step]))
        elif found and found[0].itemsets is None and not self.limits.taxonomy:
            least = replace(self.limits, condensed=True, rules=False, max_consequent=None)
            yield replace(found[0], closed=self._mined(steps, least)[0].closed)
        else:
            yield from found

    def _mined(self, steps: list[_Threshold], options: MiningOptions) -> list[Estimate]:
        job, one_in = Job(self.job.engine, options), self._sampling(steps[-1])
        found = [Estimate(step.minsup, step.min_count) for step in steps]
        scaled = [self._render("scaled", segments=step.segments, one_in=one_in) for step in steps]

        def counts(rows: Sql) -> list[int]:
            return [self._numbers("count", segments=one, rows=rows)[0] for one in scaled]

        with contextlib.suppress(BudgetError):  # what was counted before it still stands
            baskets, lowest = self._sample(job, one_in), job.build("segments", scaled[-1])
            # Rules that are too many must not stop the count of itemsets.
            job.options = replace(options, max_rules=LARGEST_COUNT)
            itemsets = find_itemsets(job, baskets, lowest)
            job.options = options
            sizes = [self._sizes(segments, itemsets.rows) for segments in scaled]
            found = [
                replace(one, itemsets=by.total(), longest=max(by, default=0), exact=one_in == 1)
                for one, by in zip(found, sizes, strict=True)
            ]
            if options.condensed and job.numbers(sql("SELECT {t}", t=itemsets.truncated)) == [0]:
                closed = counts(find_closed(job, baskets, itemsets))
                found = [replace(one, closed=n) for one, n in zip(found, closed, strict=True)]
            # Where every rule is kept, the sizes of the itemsets tell their number.
            rules = [sum(n * options.splits(k) for k, n in by.items()) for by in sizes]
            if (options.confidence or options.condensed) and rules[-1]:
                rules = counts(job.build("rules", find_rules(job, baskets, itemsets)))
            found = [replace(one, rules=n) for one, n in zip(found, rules, strict=True)]
        job.drop(job.tables)
        return found

    def _sampling(self, lowest: _Threshold) -> int:
        """The sample takes one basket in this many. Segments are too small to spare any."""
        most = min(lowest.min_count // SAMPLED_COUNT, self.largest // SMALLEST_SAMPLE)
        return 1 if self.limits.by or self.baskets.transactions else max(1, most)

    @cached_property
    def _placed(self) -> Table:
        """Every sample is drawn from one sort, which costs more than mining it."""
        return self.job.build("placed", self._render("placed"))

    def _sample(self, job: Job, one_in: int) -> Baskets:
        if one_in == 1:
            return self.baskets
        packed = job.build("sample", self._render("sample", placed=self._placed, one_in=one_in))
        supports = job.render("prepare/baskets#supports", packed=packed, transactions=None)
        return replace(self.baskets, packed=packed, supports=job.build("supports", supports))

    def _sizes(self, segments: Sql, itemsets: Sql) -> Counter[int]:
        select = self._render("by_size", segments=segments, rows=itemsets)
        return Counter(dict(self.job.engine.peek(select) or []))

    def _numbers(self, step: str, **holes: object) -> list[int]:
        return self.job.numbers(self._render(step, **holes)) or []

    def _render(self, step: str, **holes: object) -> Sql:
        return render(f"analysis/preview#{step}", baskets=self.baskets, **holes)
