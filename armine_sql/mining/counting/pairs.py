"""Pass 2, where most of the counting is on sparse data. It has faster places to count in."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from armine_sql.engines.base import Table
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs, triangle
from armine_sql.mining.counting.lists import Lists, Occurrences, Tails
from armine_sql.mining.counting.screen import Plan, Screened, plan_in_script, screen
from armine_sql.mining.counting.shape import Catalogue, Shape
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, split
from armine_sql.templates import Sql, sql, together

# Each piece reads all the lists again, so they are large.
_PAIRS_A_PIECE = 32_000_000


@dataclass
class Pairs(Occurrences):
    singles: Level
    _screened: Screened | None = field(default=None, init=False)
    _last_piece: list[Table] = field(default_factory=list, init=False)

    def pieces(self, candidates: Candidates) -> list[Piece]:
        pairs = self._ordinary.pairs if self._ordinary and not self._slots else 0
        return split(pairs / _PAIRS_A_PIECE)

    def projected(self, previous: Level, level: Level) -> Lists:
        lists, screened = self.lists, self._screened
        parts = [screened.tails if screened else self._tails(followers=2)]
        if self._giants:
            parts.append(lists.tails(self._part(giants=True), lists.shape, followers=2))
        elif screened and not costs.prefers_filtering_again(
            screened.frequent_slots, level.table.rows
        ):
            lists.free()
            return screened.as_projection()
        return lists.projected(parts, previous, level)

    def _pairs(self, piece: Piece) -> Sql:
        catalogue, ordinary = self.lists.catalogue, self._ordinary
        if not (catalogue and ordinary):
            return self._in_script()
        pairs = self._planned(catalogue, ordinary, piece)
        if not self._giants:
            return pairs
        bits = {"width": ceil(self._giants / costs.WORD), "WORD": costs.WORD}
        giants = self._part(giants=True)
        return self.lists.render("pairs#with_giants", pairs=pairs, baskets=giants, **bits)

    def _planned(self, catalogue: Catalogue, ordinary: Shape, piece: Piece) -> Sql:
        """A SELECT of the pairs that are in enough of the ordinary lists."""
        lists, least, slots = self.lists, catalogue.least_count - self._giants, self._slots
        if slots and slots != catalogue.triangle:
            widest = min(catalogue.span, lists.mask_bits(self.singles))
            room = slots + catalogue.spare_slots
            return self._behind_screen(Plan(slots, room, widest, least, self._giants))
        if not slots and (lists.weighted or not self._room):
            mostly_distinct = costs.are_mostly_distinct(ordinary, catalogue)
            return lists.pairs(self._tails(), least, piece, mostly_distinct=mostly_distinct)
        common = catalogue.codes - 1
        if not slots:
            common = min(common - 1, costs.common_items(ordinary, self._room))
        lists.job.drop(self._last_piece)
        counted = triangle.count_pairs(lists, self._tails(), self.singles, least, common, piece)
        self._last_piece = [counted]
        return together(self._last_piece)

    def _in_script(self) -> Sql:
        job = self.lists.job
        select = sql("SELECT min(min_count) FROM {level} AS item", level=self.singles.table)
        least = job.engine.number("least", select)
        if not self._room or job.options.counting != "auto":
            return self.lists.pairs(self._tails(), least)
        return self._behind_screen(plan_in_script(self.lists, self.singles, least, self._room))

    def _behind_screen(self, plan: Plan) -> Sql:
        self._screened = screen(self.lists, self._tails(), self.singles, plan)
        return self._screened.pairs(plan.least)

    @cached_property
    def _ordinary(self) -> Shape | None:
        """The lists whose pairs are enumerated: all but the giants."""
        shape, catalogue = self.lists.shape, self.lists.catalogue
        return costs.without_giants(shape, catalogue.least_count) if shape and catalogue else None

    @property
    def _giants(self) -> int:
        shape = self.lists.shape
        return shape.weight - self._ordinary.weight if shape and self._ordinary else 0

    @cached_property
    def _room(self) -> int:
        return self.lists.job.engine.array_slots()

    @cached_property
    def _slots(self) -> int:
        catalogue = self.lists.catalogue
        if not (self._ordinary and catalogue):
            return 0
        return costs.pair_slots(
            self._ordinary, catalogue, catalogue.least_count - self._giants, self._room
        )

    def _tails(self, followers: int = 1) -> Tails:
        return self.lists.tails(self._part(giants=False), self._ordinary, followers)

    def _part(self, *, giants: bool) -> Sql:
        if not (self._giants and self._ordinary):
            return self.lists.table
        holes = {"baskets": self.lists.table, "giants": giants, "longest": self._ordinary.longest}
        return self.lists.render("pairs#within", **holes)
