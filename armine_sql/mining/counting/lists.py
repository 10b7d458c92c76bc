"""Count candidates where they occur, as the pairs of items in lists.

In pass 2 a list is a basket. For each later pass the lists are projected: a list then has an owner,
an itemset that its baskets hold, and the items that may follow it (as in the paper's AprioriTid).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import Self

from armine_sql.engines.base import Table
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs
from armine_sql.mining.counting.shape import Catalogue, Owner, Shape, Size
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, memories_for, split
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Hole, Sql, sql

# A hash table of more pairs misses the cache, and at last the memory.
PAIRS_A_PIECE = 2_000_000
# In pass 2 each piece reads all the lists again, so its pieces are this many times as large.
_LARGER_IN_PASS_2 = 16
# The bits of all the owners' masks of partners, and of one mask where the items cannot be seen.
ALL_MASK_BITS, _USUAL_MASK_BITS = 2**29, 2**12
_SMALL_TABLE = 500_000
_LARGEST_INTEGER = 2**31 - 1


@dataclass
class Lists:
    job: Job
    table: Table
    depth: int  # the size of the owners
    last_code: Hole
    catalogue: Catalogue | None  # a script has none
    weighted: bool
    name = "direct"
    _screened: Table | None = field(default=None, init=False)
    _held_back: Table | None = field(default=None, init=False)
    _joined: list[Table] = field(default_factory=list, init=False)

    @classmethod
    def of(cls, job: Job, baskets: Baskets, singles: Level) -> Self:
        """The baskets, with only their frequent items."""
        found = job.numbers(job.render("counting/lists#item_statistics", level=singles.table))
        catalogue = Catalogue(*found) if found else None
        merges = not catalogue or costs.prefers_merging(catalogue)
        last_code, lines = baskets.codes.last_code, baskets.codes.coded_lines or 0
        holes = {"baskets": baskets.packed, "level": singles.table, "last_code": last_code}
        selects = (
            job.render("counting/lists#trim", merges=merges, piece=piece, **holes)
            for piece in split(memories_for(job.engine, lines * merges))
        )
        return cls(job, job.build("lists", selects), 0, last_code, catalogue, weighted=merges)

    @cached_property
    def shape(self) -> Shape | None:
        sizes = self.job.engine.peek(self._render("sizes", baskets=self.table))
        if sizes is None:
            return None
        return Shape([Size(*map(int, row)) for row in sorted(sizes, reverse=True)])

    @cached_property
    def typical_owner(self) -> Owner:
        found = self.job.numbers(self._render("typical_owner", baskets=self.table))
        return Owner(*found or ())

    def pieces(self, candidates: Candidates) -> list[Piece]:
        if self._slots or not self._ordinary:
            return split(1)
        return split(
            self._ordinary.pairs / PAIRS_A_PIECE / (1 if self.depth else _LARGER_IN_PASS_2)
        )

    def count(self, candidates: Candidates, piece: Piece) -> Sql | None:
        pairs = self._pairs(piece)
        if piece:
            # Joining the level is costly and most pieces leave few pairs, so several go together.
            if self._held_back is None:
                self.job.drop(self._joined)
                seen = self.job.build("seen", pairs)
            else:
                seen = self.job.engine.append(self._held_back, pairs)
            if piece.number + 1 < piece.of and (seen.rows or 0) < PAIRS_A_PIECE:
                self._held_back = seen
                return None
            self._held_back, self._joined = None, [seen]
            pairs = sql("SELECT * FROM {seen} AS seen", seen=seen)
        if self._giants:
            width = ceil(self._giants / costs.WORD)
            giants = self._part(giants=True)
            pairs = self._render(
                "with_giants", pairs=pairs, baskets=giants, width=width, WORD=costs.WORD
            )
        return candidates.select(counts=pairs)

    def projected(self, previous: Level, level: Level) -> Self:
        """The lists for the next pass. `level` is the one that these lists have counted."""
        parts = [self._screened or self._tails(giants=False)]
        parts += [self._tails(giants=True)] if self._giants else []
        holes = {"previous": previous.table, "level": level.table, "parts": parts}
        holes |= {"mask_bits": self._mask_bits(previous), "sliced": self._is_sliced(self.shape)}
        kept = min(level.supports, self.shape.pairs if self.shape else 0)
        selects: Iterator[Sql] = (
            self._render("project", piece=piece, **holes)
            for piece in split(memories_for(self.job.engine, kept))
        )
        table = self.job.build("projected", selects)
        self.job.drop([self.table, *parts, *self._joined])
        return replace(self, table=table, depth=self.depth + 1, weighted=True)

    @cached_property
    def _ordinary(self) -> Shape | None:
        """The lists whose pairs are enumerated: in pass 2, all but the giants."""
        if self.depth or not (self.shape and self.catalogue):
            return self.shape
        return costs.without_giants(self.shape, self.catalogue.least_count)

    @property
    def _giants(self) -> int:
        return self.shape.weight - self._ordinary.weight if self.shape and self._ordinary else 0

    @property
    def _least(self) -> int:
        """A pair that is in fewer of the ordinary baskets cannot be frequent."""
        return self.catalogue.least_count - self._giants if self.catalogue else 1

    @cached_property
    def _slots(self) -> int:
        if self.depth or not (self._ordinary and self.catalogue):
            return 0
        most = self.job.engine.array_slots()
        return costs.pair_slots(self._ordinary, self.catalogue.triangle, self._least, most)

    def _pairs(self, piece: Piece) -> Sql:
        """A SELECT of the pairs that are in enough of the ordinary lists."""
        holes = {"tails": self._tails(giants=False), "piece": piece, "least": self._least}
        holes["sliced"] = self._is_sliced(self._ordinary)
        if self.depth or not self.catalogue:
            return self._render("in_hash_table", **holes)
        triangle, last_code = self.catalogue.triangle, self.catalogue.last_code
        key_type = sql("INTEGER" if 2 * triangle + last_code <= _LARGEST_INTEGER else "BIGINT")
        holes |= {"slots": self._slots, "last_code": last_code, "key_type": key_type}
        if not self._slots:
            return self._render("all_pairs", **holes)
        with self.job.engine.dense_keys(self._slots):
            holes["counted"] = self.job.build("slots", self._render("slots", **holes))
        if self._slots == triangle:
            return self._render("from_slots", **holes)
        self._screened = self.job.build("screened", self._render("screened", **holes))
        return self._render("in_hash_table", **holes | {"tails": self._screened})

    def _tails(self, *, giants: bool) -> Sql:
        return self._render(
            "tails",
            baskets=self._part(giants=giants),
            sliced=self._is_sliced(self.shape if giants else self._ordinary),
            is_small=(self.table.rows or 0) < _SMALL_TABLE,
        )

    def _part(self, *, giants: bool) -> Sql:
        if not (self._giants and self._ordinary):
            return self.table
        longest = self._ordinary.longest
        return self._render("within", baskets=self.table, giants=giants, longest=longest)

    def _is_sliced(self, shape: Shape | None) -> bool:
        return not (shape and shape.too_long_to_slice)

    def _mask_bits(self, owners: Level) -> int:
        """A power of two: enough for each code to have its own bit, if memory allows."""
        if not self.catalogue:
            return _USUAL_MASK_BITS
        affordable = max(1, ALL_MASK_BITS // (owners.table.rows or 1))
        return 1 << (min(self.catalogue.span, affordable) - 1).bit_length()

    def _render(self, step: str, **holes: object) -> Sql:
        template = f"counting/lists#{step}"
        return self.job.render(template, depth=self.depth, weighted=self.weighted, **holes)
