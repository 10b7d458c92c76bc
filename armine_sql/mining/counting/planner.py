"""Choose how each pass counts. The choice changes the time, and never the result."""

import contextlib
from typing import Self

from armine_sql.mining.counting import bitmaps, costs
from armine_sql.mining.counting.base import Counter, Descent, Inference, JoinedPairs
from armine_sql.mining.counting.lists import Lists, Occurrences
from armine_sql.mining.counting.pairs import Pairs, ScriptPairs
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.prepare.baskets import Baskets, basket_key

# Fewer candidates are listed and counted sooner than the other way could be weighed.
MANY_CANDIDATES = 100_000
# A pass over fewer rows takes longer to optimize than the optimizer could save.
_SMALL_PASS = 100_000


class Planner:
    """A run starts in lists, and may go on in bitmaps. One that starts in joins stays there."""

    def __init__(self, job: Job, baskets: Baskets, segments: int) -> None:
        self.job, self.baskets, self.segments = job, baskets, segments
        self.layout: Occurrences | Descent | None = None
        self._hint, self._was_small = contextlib.ExitStack(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._hint.close()

    def counter_for(self, levels: list[Level]) -> Counter:
        """The counter of the pass that follows these levels."""
        counter, joins = self._counter(levels), levels[-1].joins
        read = counter.rows_read if isinstance(counter, Descent | Inference) else None
        is_small = isinstance(joins, int) and read is not None and joins + read < _SMALL_PASS
        if is_small and not self._was_small:
            self._hint.enter_context(self.job.engine.as_written())
        elif not is_small:
            self._hint.close()
        self._was_small = is_small
        return counter

    def _counter(self, levels: list[Level]) -> Counter:
        if self.layout is None:
            return self._for_pairs(levels[0])
        if levels[-1].joins_to_count == 0 and not self.baskets.transactions:
            return Inference()
        if isinstance(self.layout, Occurrences):
            self.layout = self._after(self.layout, levels)
        return self.layout

    def _for_pairs(self, singles: Level) -> Counter:
        if self.baskets.transactions:
            holes = {"base": self.baskets.transactions, "key": basket_key(self.baskets.lines)}
            self.layout = Descent(self.job, "join", "joins", holes, singles)
            return JoinedPairs(self.layout)
        lists, pairs = Lists.of(self.job, self.baskets, singles), singles.joins_to_count or 0
        if not (lists.shape and lists.catalogue):
            self.layout = ScriptPairs(lists, singles)
        elif costs.prefers_bitmaps_for_pairs(lists.shape, self.segments, pairs):
            self.layout = bitmaps.pack(lists, singles)
        else:
            self.layout = Pairs(lists, singles, lists.shape, lists.catalogue)
        return self.layout

    def _after(self, counted: Occurrences, levels: list[Level]) -> Occurrences | Descent:
        lists, (previous, newest) = counted.lists, levels[-2:]
        candidates, shape = newest.joins_to_count or 0, None if lists.depth else lists.shape
        if shape and not costs.prefers_projection(
            shape, self.segments, candidates, newest.supports
        ):
            return bitmaps.pack(lists, previous)
        lists = counted.projected(previous, newest)
        shape = lists.shape if candidates >= MANY_CANDIDATES else None
        if shape and costs.prefers_occurrences(shape, lists.typical_owner, candidates):
            return Occurrences(lists)
        return bitmaps.pack(lists, newest)
