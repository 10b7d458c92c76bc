"""Pass 2, where most of the counting is on sparse data. It has faster places to count in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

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
from armine_sql.templates import Sql, sql, together

# Each piece reads all the lists again, so they are large.
_PAIRS_A_PIECE = 32_000_000


@dataclass
class _PassTwo(Occurrences, ABC):
    singles: Level
    _giants: Giants = field(init=False)
    _ordinary: Shape | None = field(default=None, init=False)  # all the lists but the giants
    _screened: Screened | None = field(default=None, init=False)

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
        return self._giants.added_to(self._ordinary_pairs(piece))

    @abstractmethod
    def _ordinary_pairs(self, piece: Piece) -> Sql:
        """A SELECT of the pairs that are in enough of the ordinary lists."""

    def _behind_screen(self, plan: Plan) -> Sql:
        self._screened = screen(self.lists, self._tails(), self.singles, plan)
        return self._screened.pairs(plan.least)

    def _tails(self, followers: int = 1) -> Tails:
        return self.lists.tails(self._giants.others, self._ordinary, followers)


class Pairs(_PassTwo):
    """In a live run, statistics choose the place."""

    _ordinary: Shape

    def __init__(self, lists: Lists, singles: Level, shape: Shape, catalogue: Catalogue) -> None:
        super().__init__(lists, singles)
        self._catalogue, self._room = catalogue, lists.job.engine.array_slots()
        self._ordinary = costs.without_giants(shape, catalogue.least_count)
        giants = shape.weight - self._ordinary.weight
        self._giants = Giants(lists, self._ordinary.longest, giants)
        self._least = catalogue.least_count - giants
        self._slots = costs.pair_slots(self._ordinary, catalogue, self._least, self._room)
        self._last_piece: list[Table] = []

    def pieces(self, candidates: Candidates) -> list[Piece]:
        return split(0 if self._slots else self._ordinary.pairs / _PAIRS_A_PIECE)

    def _ordinary_pairs(self, piece: Piece) -> Sql:
        lists, catalogue, least, slots = self.lists, self._catalogue, self._least, self._slots
        if slots and slots != catalogue.triangle:
            bits = masks.mask_bits(lists.job.engine, self.singles.table.rows or 0, catalogue.span)
            room, widest = slots + catalogue.spare_slots, min(catalogue.span, bits)
            return self._behind_screen(Plan(slots, room, widest, least, self._giants.baskets))
        if not slots and (lists.weighted or not self._room):
            mostly_distinct = costs.are_mostly_distinct(self._ordinary, catalogue)
            return lists.pairs(self._tails(), least, piece, mostly_distinct=mostly_distinct)
        common = catalogue.codes - 1
        if not slots:
            common = min(common - 1, costs.common_items(self._ordinary, self._room))
        lists.job.drop(self._last_piece)
        counted = triangle.count_pairs(lists, self._tails(), self.singles, least, common, piece)
        self._last_piece = [counted]
        return together(self._last_piece)


class ScriptPairs(_PassTwo):
    """A script has no statistics, so it screens the pairs wherever the engine has arrays."""

    def __init__(self, lists: Lists, singles: Level) -> None:
        super().__init__(lists, singles)
        job = lists.job
        select = sql("SELECT min(min_count) FROM {level} AS item", level=singles.table)
        self._least = job.engine.number("least", select)
        self._room = job.engine.array_slots() if job.options.counting == "auto" else 0
        self._giants = Giants.in_script(lists, self._least) if self._room else Giants(lists)

    def _ordinary_pairs(self, piece: Piece) -> Sql:
        if not self._room:
            return self.lists.pairs(self._tails(), self._least)
        plan = plan_in_script(self._giants, self.singles, self._least, self._room)
        return self._behind_screen(plan)
