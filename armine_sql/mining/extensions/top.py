"""--top: lower each segment's threshold until no rule under it could be among the best."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from armine_sql.engines.base import Table
from armine_sql.errors import BudgetError
from armine_sql.mining.apriori import Itemsets, find_itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.levels import as_itemsets
from armine_sql.mining.moves import Moves
from armine_sql.mining.prepare.baskets import Baskets, thresholds
from armine_sql.mining.rules import find_rules
from armine_sql.templates import Sql, subquery

_FIRST_THRESHOLD = Fraction(1, 2)
# A step down can multiply the itemsets, so steps are short once there are many.
_MANY_ITEMSETS = 1_000
_LONG_STEP, _SHORT_STEP = 50, 85  # the percentage of the threshold that is kept
# More itemsets take longer to publish than it takes to find again those that the best rules need.
MOST_PUBLISHED = 500_000

# From a relation of rules, a SELECT of those that may be ranked.
Among = Callable[[Baskets, Itemsets, Sql], Sql]


@dataclass(frozen=True)
class _Attempt:
    itemsets: Itemsets
    best: Table  # the best rules at its thresholds
    tables: list[Table]

    @property
    def found(self) -> int:
        return sum(level.table.rows or 0 for level in self.itemsets.levels[1:])


def find_top_rules(
    job: Job, baskets: Baskets, top: int, among: Among | None = None
) -> tuple[Itemsets, Sql]:
    search = _Search(job, baskets, top, among)
    attempt = search.as_far_as_budgets_allow() if among else search.to_the_end()
    return attempt.itemsets, job.render("rules#stored", parts=[attempt.best])


class _Search:
    """`state` has each segment's threshold, its K-th leverage so far, and whether it `is_open`."""

    def __init__(self, job: Job, baskets: Baskets, top: int, among: Among | None) -> None:
        self.job, self.baskets, self.top, self.among = job, baskets, top, among
        self.state = self._build("start", segments=thresholds(job, baskets, _FIRST_THRESHOLD))

    def to_the_end(self) -> _Attempt:
        """A segment whose best rules are certain is left out until all are."""
        while True:
            attempt = self._attempt(self._build("segments", state=self.state, only_open=True))
            if not self._lower(attempt):
                break
            self.job.drop(attempt.tables)
        segments = attempt.itemsets.items.segments
        if segments.rows == self.state.rows:
            may_rise = self.job.numbers(self._render("may_rise", state=self.state)) != [0]
            if attempt.found <= MOST_PUBLISHED or not may_rise:
                return attempt
        self.job.drop(attempt.tables)
        return self._attempt(self._build("needed", state=self.state))

    def as_far_as_budgets_allow(self) -> _Attempt:
        """Which rules may be ranked depends on the whole search, so each attempt starts afresh."""
        attempt = self._attempt(self._build("segments", state=self.state, only_open=False))
        end = "--min-count" if self.job.options.floor > 1 else None
        while self._lower(attempt):
            before = len(self.job.tables)
            try:
                lower = self._attempt(self._build("segments", state=self.state, only_open=False))
            except BudgetError:
                self.job.drop(self.job.tables[before:])
                end = "the budget of --max-itemsets or --max-rules"
                break
            self.job.drop(attempt.tables)
            attempt = lower
        holes = {"state": self.state, "segments": attempt.itemsets.items.segments}
        [reached] = self.job.numbers(self._render("reached", **holes)) or [0]
        if reached and end:
            self.job.notes.append(
                f"--top searched down to a support count of {reached:,}, and stopped at {end}. "
                "A rule in fewer baskets could still be among the best."
            )
        return attempt

    def _attempt(self, segments: Table) -> _Attempt:
        job, before = self.job, len(self.job.tables)
        itemsets = find_itemsets(job, self.baskets, segments)
        ceilings = None
        if len(itemsets.found) > 1:
            # The rules of one move are few, and their K-th leverage bounds that of all rules.
            known = None if self.among else self.state
            if known and job.numbers(self._render("any_cutoff", cutoffs=known)) != [0]:
                ceilings = self._ceilings(itemsets, known, None)
            first = Moves(job, self.baskets, itemsets, ceilings).select()
            cutoffs = self._build("cutoffs", rules=self._ranked(itemsets, first), known=known)
            ceilings = self._ceilings(itemsets, cutoffs, ceilings)
        rules = self._ranked(itemsets, find_rules(job, self.baskets, itemsets, ceilings))
        cutoffs = self._build("cutoffs", rules=rules, known=None)
        best = self._build("best", rules=rules, cutoffs=cutoffs)
        return _Attempt(itemsets, best, [segments, *job.tables[before:]])

    def _ranked(self, itemsets: Itemsets, select: Sql) -> Sql:
        rules, among = subquery(select), self.among
        return self.job.build("ranked", among(self.baskets, itemsets, rules)) if among else rules

    def _ceilings(self, itemsets: Itemsets, cutoffs: Table, earlier: Table | None) -> Table:
        """The itemsets that could give a rule of the K-th leverage, a level at a time."""
        levels = itemsets.found
        holes = {"cutoffs": cutoffs, "earlier": earlier, "segments": itemsets.items.segments}
        selects = (
            self._render(
                "ceilings",
                level=as_itemsets([level]),
                singles=as_itemsets(levels[:1]),
                itemsets=as_itemsets([below]),
                **holes,
            )
            for below, level in pairwise(levels)
        )
        return self.job.build("ceilings", selects)

    def _lower(self, attempt: _Attempt) -> bool:
        """Whether any segment has further to go."""
        segments = attempt.itemsets.items.segments
        is_crowded = attempt.found > _MANY_ITEMSETS * (segments.rows or 1)
        outdated, self.state = (
            self.state,
            self._build(
                "lowered",
                state=self.state,
                segments=segments,
                best=attempt.best,
                floor=self.job.options.floor,
                kept_percent=_SHORT_STEP if is_crowded else _LONG_STEP,
                last_percent=_SHORT_STEP**2 // 100 if is_crowded else _LONG_STEP,
            ),
        )
        self.job.drop([outdated])
        return self.job.numbers(self._render("open", state=self.state)) != [0]

    def _build(self, step: str, **holes: object) -> Table:
        return self.job.build(f"top_{step}", self._render(step, **holes))

    def _render(self, step: str, **holes: object) -> Sql:
        return self.job.render(f"extensions/top#{step}", top=self.top, **holes)
