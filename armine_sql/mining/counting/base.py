"""What a way of counting must do, and the descent of the prefix tree that two of them share."""

from dataclasses import dataclass, field
from typing import Protocol

from armine_sql.engines.base import Table
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.job import Job
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, split
from armine_sql.templates import Sql, subquery, together


class Counter(Protocol):
    @property
    def name(self) -> str:
        """What the `passes` view calls this way."""

    def pieces(self, candidates: Candidates) -> list[Piece]:
        """The pieces in which to count, so that none takes too much memory."""

    def count(self, candidates: Candidates, piece: Piece) -> Sql | None:
        """A SELECT of one piece of the candidates, each with its `support_count`.

        A piece may be held back, to come with a later one.
        """


class Inference:
    """Once no two generators are siblings, every support follows from the level below."""

    name = "none"
    rows_read = 0

    def pieces(self, candidates: Candidates) -> list[Piece]:
        return candidates.pieces()

    def count(self, candidates: Candidates, piece: Piece) -> Sql:
        return candidates.with_supports(candidates.listed(piece), None)


@dataclass
class Descent:
    """The base tells which baskets hold each item, and a cover which hold each prefix.

    Joining the two counts a candidate, and gives the cover of the next level.
    """

    job: Job
    name: str
    templates: str
    holes: dict[str, object]  # the base, and whatever else the templates need
    first: Level  # whose cover is the base itself
    rows_read: int | None = None  # by every pass, if its joins are written in their best order
    _covers: dict[int, list[Table]] = field(default_factory=dict)  # the pieces, by level

    def pieces(self, candidates: Candidates) -> list[Piece]:
        return candidates.pieces()

    def count(self, candidates: Candidates, piece: Piece) -> Sql:
        listed = candidates.listed(piece)
        cover = self._cover(candidates.below, listed)
        return candidates.with_supports(
            listed, self.render("count", cover=cover, candidates=listed)
        )

    def render(self, step: str, **holes: object) -> Sql:
        return self.job.render(f"counting/{self.templates}#{step}", **self.holes, **holes)

    def _cover(self, level: Level, candidates: Table) -> Sql:
        """The cover of the level's itemsets that are prefixes of these candidates."""
        parents = self.render("first_cover", level=self.first.table)
        if level is self.first:
            return parents
        if pieces := self._covers.get(level.k - 1):
            parents = subquery(together(pieces))
        self.job.drop(self._covers.pop(level.k - 2, []))
        select = self.render("cover", cover=parents, level=level.table, candidates=candidates)
        cover = self.job.build(f"cover{level.k}", select)
        self._covers.setdefault(level.k, []).append(cover)
        return cover


@dataclass
class JoinedPairs:
    """Pass 2 on the (tid, item) table, as its self-join."""

    descent: Descent
    name = "join"

    def pieces(self, candidates: Candidates) -> list[Piece]:
        return split(1)

    def count(self, candidates: Candidates, piece: Piece) -> Sql:
        cover = self.descent.render("first_cover", level=candidates.below.table)
        return candidates.select(counts=self.descent.render("pairs", cover=cover))
