"""Pass 2, where most of the counting is on sparse data. It has faster places to count in."""

from dataclasses import dataclass, field
from functools import cached_property

from armine_sql.engines.base import Table
from armine_sql.mining import masks
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs, triangle
from armine_sql.mining.counting.giants import Giants
from armine_sql.mining.counting.lists import Lists, Occurrences, Tails
from armine_sql.mining.counting.screen import Plan, Screened, plan_in_script, screen
from armine_sql.mining.counting.shape import Catalogue, Shape
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, split
from armine_sql.templates import Hole, Sql, sql, together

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
        tails = screened.tails if screened else self._tails(followers=2)
        if self._giants.baskets:
            return lists.projected(tails, previous, level, self._giants.table)
        if not screened or costs.prefers_filtering_again(screened.frequent_slots, level.table.rows):
            return lists.projected(tails, previous, level)
        lists.free()
        return screened.as_projection()

    def _pairs(self, piece: Piece) -> Sql:
        catalogue, ordinary = self.lists.catalogue, self._ordinary
        pairs = self._planned(catalogue, ordinary, piece) if catalogue and ordinary else None
        return self._giants.added_to(pairs or self._in_script())

    def _planned(self, catalogue: Catalogue, ordinary: Shape, piece: Piece) -> Sql:
        """A SELECT of the pairs that are in enough of the ordinary lists."""
        lists, least, slots = self.lists, self._least_ordinary, self._slots
        if slots and slots != catalogue.triangle:
            bits = masks.mask_bits(lists.job.engine, self.singles.table.rows or 0, catalogue.span)
            widest = min(catalogue.span, bits)
            room = slots + catalogue.spare_slots
            return self._behind_screen(Plan(slots, room, widest, least, self._giants.baskets))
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
        if not self._script_screens:
            return self.lists.pairs(self._tails(), self._least)
        plan = plan_in_script(self._giants, self.singles, self._least, self._room)
        return self._behind_screen(plan)

    def _behind_screen(self, plan: Plan) -> Sql:
        self._screened = screen(self.lists, self._tails(), self.singles, plan)
        return self._screened.pairs(plan.least)

    @cached_property
    def _ordinary(self) -> Shape | None:
        """The lists whose pairs are enumerated: all but the giants."""
        shape, catalogue = self.lists.shape, self.lists.catalogue
        return costs.without_giants(shape, catalogue.least_count) if shape and catalogue else None

    @cached_property
    def _giants(self) -> Giants:
        if self._ordinary:
            return Giants.beside(self.lists, self._ordinary)
        if self._script_screens:
            return Giants.in_script(self.lists, self._least)
        return Giants(self.lists, longest=0, baskets=0)

    @cached_property
    def _least(self) -> Hole:
        """In a script: the lowest threshold of any segment."""
        select = sql("SELECT min(min_count) FROM {level} AS item", level=self.singles.table)
        return self.lists.job.engine.number("least", select)

    @property
    def _least_ordinary(self) -> int:
        """How many of the ordinary lists a frequent pair is in, at least."""
        assert self.lists.catalogue
        assert isinstance(self._giants.baskets, int)
        return self.lists.catalogue.least_count - self._giants.baskets

    @property
    def _script_screens(self) -> bool:
        return bool(self._room) and self.lists.job.options.counting == "auto"

    @cached_property
    def _room(self) -> int:
        return self.lists.job.engine.array_slots()

    @cached_property
    def _slots(self) -> int:
        catalogue = self.lists.catalogue
        if not (self._ordinary and catalogue):
            return 0
        return costs.pair_slots(self._ordinary, catalogue, self._least_ordinary, self._room)

    def _tails(self, followers: int = 1) -> Tails:
        return self.lists.tails(self._giants.others, self._ordinary, followers)
