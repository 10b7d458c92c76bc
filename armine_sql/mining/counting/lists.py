"""Baskets as sorted lists of codes, and counting candidates where they occur in them.

At first a list is a basket. For each later pass the lists are projected: a list then has an owner,
an itemset that its baskets hold, and the items that may follow it (as in the paper's AprioriTid).
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from armine_sql.engines.base import Table
from armine_sql.mining import masks
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs
from armine_sql.mining.counting.shape import Catalogue, Owner, Shape, Size
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, memories_for, split
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import NOTHING, Hole, Sql, sql, together

# A hash table of more pairs misses the cache, and at last the memory.
PAIRS_A_PIECE = 2_000_000
_SMALL_TABLE = 500_000
# From so many lines on, a sample of one basket in so many tells whether merging would pay.
SAMPLED_LINES, ONE_IN = 2_000_000, 61


def is_small(lists: Sql) -> bool:
    """Whether an engine would give this table too few threads. In a script, it may."""
    return isinstance(lists, Table) and (lists.rows or 0) < _SMALL_TABLE


@dataclass(frozen=True)
class Tails:
    """A row for each item of each list, as `code1`. `later` gives the items that follow it."""

    rows: Sql
    later: Sql
    whole: bool = False  # a list too long to slice also gives those that do not


@dataclass
class Lists:
    job: Job
    table: Table
    depth: int  # the size of the owners
    last_code: Hole
    catalogue: Catalogue | None  # a script has none
    weighted: bool
    stored_in: Table | None = None  # where `table` is only a part of a work table

    @classmethod
    def of(cls, job: Job, baskets: Baskets, singles: Level) -> Self:
        """The baskets, with only their frequent items."""
        found = job.numbers(job.render("counting/lists#item_statistics", level=singles.table))
        catalogue = Catalogue(*found) if found else None
        last_code, lines = baskets.codes.last_code, baskets.codes.coded_lines or 0
        holes = {"baskets": baskets.packed, "level": singles.table, "last_code": last_code}
        merges = not catalogue or costs.prefers_merging(catalogue)
        if not merges and lines >= SAMPLED_LINES:
            sampled = job.numbers(job.render("counting/lists#repeats", one_in=ONE_IN, **holes))
            merges = costs.has_many_repeats(*sampled or (0, 0))
        if (
            catalogue
            and isinstance(last_code, int)
            and isinstance(baskets.packed, Table)
            and not (merges or costs.prefers_trimming(catalogue, last_code, lines))
        ):
            whole = replace(
                baskets.packed, text=job.render("counting/lists#untrimmed", **holes).text
            )
            catalogue = replace(catalogue, first_code=1, last_code=last_code)
            return cls(job, whole, 0, last_code, catalogue, weighted=False)
        small = bool(catalogue) and is_small(baskets.packed)
        selects = (
            job.render("counting/lists#trim", merges=merges, piece=piece, is_small=small, **holes)
            for piece in split(memories_for(job.engine, lines * merges))
        )
        return cls(job, job.build("lists", selects), 0, last_code, catalogue, weighted=merges)

    @cached_property
    def shape(self) -> Shape | None:
        sizes = self.job.engine.peek(self.render("lists#sizes", baskets=self.table))
        if sizes is None:
            return None
        return Shape([Size(*map(int, row)) for row in sorted(sizes, reverse=True)])

    @cached_property
    def typical_owner(self) -> Owner:
        found = self.job.numbers(self.render("lists#typical_owner", baskets=self.table))
        return Owner(*found or ())

    def tails(self, baskets: Sql, shape: Shape | None, followers: int) -> Tails:
        """Of some of these lists, which have that shape. A pair needs one follower."""
        holes = {"baskets": baskets, "is_small": is_small(self.table), "followers": followers}
        rows = self.render("lists#tails", **holes)
        whole = bool(shape and shape.too_long_to_slice)
        return Tails(rows, sql("codes" if whole else "codes[i + 1:]"), whole)

    def pairs(
        self, tails: Tails, least: Hole, piece: Piece | None = None, mostly_distinct: bool = False
    ) -> Sql:
        """A SELECT of the pairs that at least so many of these tails start, by GROUP BY."""
        holes = {"least": least, "piece": piece, "mostly_distinct": mostly_distinct}
        return self.render("lists#pairs", tails=tails, **holes)

    def projected(self, tails: Tails, previous: Level, level: Level, giants: Sql = NOTHING) -> Self:
        holes = {"previous": previous.table, "level": level.table, "tails": tails, "giants": giants}
        kept = min(level.supports, self.shape.pairs if self.shape else 0)
        bits = self._mask_bits(previous)
        selects = (
            self.render("lists#project", piece=piece, mask_bits=bits, **holes)
            for piece in split(memories_for(self.job.engine, kept))
        )
        table = self.job.build("projected", selects)
        self.free()
        self.job.drop([tails.rows])
        return self.followed_by(table)

    def followed_by(self, projected: Table) -> Self:
        return replace(self, table=projected, depth=self.depth + 1, weighted=True, stored_in=None)

    def free(self) -> None:
        self.job.drop([self.stored_in or self.table])

    def render(self, template: str, **holes: object) -> Sql:
        kind = {"depth": self.depth, "weighted": self.weighted}
        return self.job.render(f"counting/{template}", **kind, **holes)

    def _mask_bits(self, owners: Level) -> Hole:
        if not self.catalogue:
            return masks.in_script(self.job.engine, owners.table)
        return masks.mask_bits(self.job.engine, owners.table.rows or 0, self.catalogue.span)


@dataclass
class Occurrences:
    """A pass that counts the pairs in each list first, and then joins only the frequent ones."""

    lists: Lists
    name = "direct"
    _seen: Table | None = field(default=None, init=False)
    _joined: list[Table] = field(default_factory=list, init=False)

    def projected(self, previous: Level, level: Level) -> Lists:
        """The lists for the next pass. `level` is the one that this pass has counted."""
        tails = self.lists.tails(self.lists.table, self.lists.shape, followers=2)
        return self.lists.projected(tails, previous, level)

    def pieces(self, candidates: Candidates) -> list[Piece]:
        return split(self.lists.shape.pairs / PAIRS_A_PIECE if self.lists.shape else 1)

    def count(self, candidates: Candidates, piece: Piece) -> Sql | None:
        job, pairs = self.lists.job, self._pairs(piece)
        if piece:
            # Joining the level is costly and most pieces leave few pairs, so several go together.
            job.drop(self._joined)
            seen = job.engine.append(self._seen, pairs) if self._seen else job.build("seen", pairs)
            if (seen.rows or 0) < PAIRS_A_PIECE and piece.number + 1 < piece.of:
                self._seen, self._joined = seen, []
                return None
            self._seen, self._joined, pairs = None, [seen], together([seen])
        return candidates.select(counts=pairs)

    def _pairs(self, piece: Piece) -> Sql:
        least = self.lists.catalogue.least_count if self.lists.catalogue else 1
        lists = self.lists
        share = lists.render("lists#share", baskets=lists.table, piece=piece) if piece else None
        tails = lists.tails(share or lists.table, lists.shape, followers=1)
        return lists.pairs(tails, least)
