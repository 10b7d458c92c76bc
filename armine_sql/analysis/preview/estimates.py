"""What a ladder of thresholds would give. High thresholds are judged on a sample of the baskets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from math import ceil, log10

from armine_sql.analysis.preview.rules import count_rules
from armine_sql.analysis.preview.walk import Walk
from armine_sql.engines.base import Table
from armine_sql.errors import BudgetError
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.job import Job
from armine_sql.options.thresholds import parse_minsup
from armine_sql.templates import commas, render, sql

LADDER = tuple(
    f"{share:g}%" for share in (*range(90, 0, -10), 5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)
)
# A sample is large enough if its lowest threshold is this many baskets.
SAMPLED_COUNT = 100
SMALLEST_SAMPLE = 10_000
# Unless asked, nobody needs a threshold that gives more rules, or rests on fewer baskets.
_ENOUGH_RULES = 100_000
_FEWEST_BASKETS = 5
_HIGH_SHARE = Fraction(1, 100)


@dataclass(frozen=True)
class Estimate:
    """`itemsets` and `rules` are None where the itemsets would pass the budget."""

    minsup: str
    min_count: int  # with segments, the greatest of theirs
    itemsets: int | None
    rules: int | None
    longest: int | None
    exact: bool


@dataclass(frozen=True)
class _Rung:
    minsup: str
    counts: tuple[int, ...]  # for each segment
    share: Fraction

    @property
    def stage(self) -> int:
        """Thresholds of 1% or more are walked together, and then each tenth of the last."""
        return 0 if self.share >= _HIGH_SHARE else ceil(log10(_HIGH_SHARE / self.share) - 1e-9)

    def follows(self, other: "_Rung") -> bool:
        """With segments, a count may be under a share in one and over it in another."""
        pairs = zip(self.counts, other.counts, strict=True)
        return self.stage == other.stage and all(ours <= theirs for ours, theirs in pairs)


def estimate(job: Job, baskets: Baskets, asked: Sequence[object]) -> list[Estimate]:
    """From the highest threshold down. Without any asked for, only the telling ones."""
    select = sql("SELECT segment_id, baskets FROM {t} ORDER BY segment_id ASC", t=baskets.segments)
    sizes = dict(job.engine.fetch(select))
    rungs = [_rung(job, minsup, list(sizes.values())) for minsup in asked or LADDER]
    if not asked:
        rungs = _worth_trying(rungs, max(sizes.values()))
    found: list[Estimate] = []
    for stage in _stages(rungs):
        if found and not asked and (found[-1].rules or 0) > _ENOUGH_RULES:
            break
        is_past_budget = bool(found) and found[-1].itemsets is None and not job.options.by
        found += map(_over, stage) if is_past_budget else _stage(job, baskets, list(sizes), stage)
    return found if asked else _telling(found)


def _rung(job: Job, minsup: object, sizes: list[int]) -> _Rung:
    support = parse_minsup(minsup)
    counts = tuple(
        support if isinstance(support, int) else max(job.options.floor, ceil(support * size))
        for size in sizes
    )
    share = Fraction(support, max(sizes)) if isinstance(support, int) else support
    return _Rung(str(minsup), counts, share)


def _worth_trying(rungs: list[_Rung], baskets: int) -> list[_Rung]:
    fewest = min(baskets, max(2, min(_FEWEST_BASKETS, baskets // 100)))
    distinct = [next(same) for _, same in groupby(rungs, lambda rung: rung.counts)]
    return [rung for rung in distinct if max(rung.counts) >= fewest]


def _stages(rungs: list[_Rung]) -> Iterator[list[_Rung]]:
    stage: list[_Rung] = []
    for rung in sorted(rungs, key=lambda rung: (-max(rung.counts), -rung.share)):
        if stage and not rung.follows(stage[-1]):
            yield stage
            stage = []
        stage.append(rung)
    yield stage


def _telling(found: list[Estimate]) -> list[Estimate]:
    """From the first threshold that gives a rule, to the first that gives too much."""
    first = next((n for n, one in enumerate(found) if one.rules != 0), len(found) - 1)
    last = next((n for n, one in enumerate(found) if one.itemsets is None), len(found))
    return found[first : last + 1]


def _stage(job: Job, baskets: Baskets, segments: list[int], rungs: list[_Rung]) -> list[Estimate]:
    if not rungs:
        return []
    step = _step(job, baskets, rungs[-1])
    try:
        with job.engine.workspace():
            table = _thresholds(job, segments, rungs, step)
            walk = Walk(job, _sampled(job, baskets, step), table, len(rungs))
            lowest = render("analysis/preview/lowest", segments=baskets.segments, rungs=table)
            walk.run(job.engine.build("lowest", lowest))
            rules = count_rules(walk)
    except BudgetError:  # the pairs alone are too many
        return [*_stage(job, baskets, segments, rungs[:-1]), _over(rungs[-1])]
    within = [_within(walk, n, rungs[n], rules[n], step) for n in range(walk.reach)]
    return [*within, *map(_over, rungs[walk.reach :])]


def _step(job: Job, baskets: Baskets, lowest: _Rung) -> int:
    """The sample takes one basket in this many. Segments are too small to spare any."""
    most = min(lowest.counts[0] // SAMPLED_COUNT, (baskets.packed.rows or 0) // SMALLEST_SAMPLE)
    return 1 if job.options.by else max(1, most)


def _thresholds(job: Job, segments: list[int], rungs: list[_Rung], step: int) -> Table:
    rows = [
        sql("({rung}, {id}, {count})", rung=n, id=id, count=ceil(Fraction(2 * count - 1, 2 * step)))
        for n, rung in enumerate(rungs)
        for id, count in zip(segments, rung.counts, strict=True)
    ]
    select = sql(
        "SELECT * FROM (VALUES {r}) AS rungs (rung, segment_id, min_count)", r=commas(rows)
    )
    return job.engine.build("rungs", select)


def _sampled(job: Job, baskets: Baskets, step: int) -> Baskets:
    if step == 1:
        return baskets
    select = render("analysis/preview/sample", baskets=baskets.packed, step=step)
    packed = job.engine.build("sample", select)
    supports = job.engine.build("supports", render("mining/prepare/item_supports", baskets=packed))
    return replace(baskets, packed=packed, supports=supports)


def _within(walk: Walk, place: int, rung: _Rung, rules: float, step: int) -> Estimate:
    longest = max((k for k in walk.found if walk.itemsets(place, k)), default=0)
    was_probed = bool(walk.job.options.confidence) and longest > 2
    exact = step == 1 and place < walk.exact_rungs and not was_probed
    itemsets = round(walk.itemsets(place))
    return Estimate(rung.minsup, max(rung.counts), itemsets, round(rules), longest, exact)


def _over(rung: _Rung) -> Estimate:
    return Estimate(rung.minsup, max(rung.counts), None, None, None, exact=False)
