"""Pass 2, where most of the counting is on sparse data. It has faster places to count in."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import ceil, comb

from armine_sql.engines.base import Table
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs
from armine_sql.mining.counting.lists import Lists, Occurrences, Tails
from armine_sql.mining.counting.shape import Catalogue, Shape
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, memories_for, split
from armine_sql.templates import Hole, Sql, sql, together

# Each piece reads all the lists again, so they are large.
_PAIRS_A_PIECE = 32_000_000
_LARGEST_INTEGER = 2**31 - 1


@dataclass(frozen=True)
class _Screen:
    slots: Table  # the frequent ones
    passed: Table  # each item of each list, with the later items that its slots let through

    @property
    def tails(self) -> Tails:
        return Tails(self.passed, sql("codes"))


@dataclass
class Pairs(Occurrences):
    singles: Level
    _screen: _Screen | None = field(default=None, init=False)
    _last_piece: list[Table] = field(default_factory=list, init=False)

    def pieces(self, candidates: Candidates) -> list[Piece]:
        pairs = self._ordinary.pairs if self._ordinary and not self._slots else 0
        return split(pairs / _PAIRS_A_PIECE)

    def projected(self, previous: Level, level: Level) -> Lists:
        lists, screen = self.lists, self._screen
        parts = [screen.tails if screen else self._tails(followers=2)]
        if self._giants:
            parts.append(lists.tails(self._part(giants=True), lists.shape, followers=2))
        elif screen and not costs.prefers_filtering_again(screen.slots.rows, level.table.rows):
            lists.job.drop([lists.table])
            long_enough = self._render("as_projected", screened=screen.passed)
            return lists.followed_by(replace(screen.passed, text=long_enough.text))
        return lists.projected(parts, previous, level)

    def _pairs(self, piece: Piece) -> Sql:
        catalogue = self.lists.catalogue
        pairs = self._planned(catalogue, piece) if catalogue else self._unplanned()
        if not self._giants:
            return pairs
        bits = {"width": ceil(self._giants / costs.WORD), "WORD": costs.WORD}
        return self._render("with_giants", pairs=pairs, baskets=self._part(giants=True), **bits)

    def _planned(self, catalogue: Catalogue, piece: Piece) -> Sql:
        """A SELECT of the pairs that are in enough of the ordinary lists."""
        least, slots = catalogue.least_count - self._giants, self._slots
        if slots and slots != catalogue.triangle:
            widest = min(catalogue.span, self._mask_bits)
            return self._behind_screen(least, slots, widest, slots + catalogue.spare_slots)
        if not slots and (self.lists.weighted or not self._room):
            assert self._ordinary
            holes = {"mostly_distinct": costs.are_mostly_distinct(self._ordinary, catalogue)}
            return self.lists.render(
                "lists#pairs", tails=self._tails(), piece=piece, least=least, **holes
            )
        self.lists.job.drop(self._last_piece)
        self._last_piece = [self._in_triangle(catalogue, least, piece)]
        return together(self._last_piece)

    def _in_triangle(self, catalogue: Catalogue, least: int, piece: Piece) -> Table:
        """The pairs of the commonest items are counted in an array, and any others by sorting."""
        assert self._ordinary
        job, widths = self.lists.job, range(1, catalogue.codes)
        common = len(widths)
        if not self._slots:
            common = min(common - 1, costs.common_items(self._ordinary, self._room))
        slot_type = sql("INTEGER" if catalogue.triangle <= _LARGEST_INTEGER else "BIGINT")
        windows = partial(
            self._render, "full_windows", last_code=catalogue.last_code, slot_type=slot_type
        )
        selects, slots = [], comb(common + 1, 2)
        if widths[:common] and piece.number == 0:
            holes = {"windows": windows(widths=widths[:common]), "starts": slots, "widest": common}
            selects.append(self._render("slots", least=least, **holes))
        if rare := widths[common:]:
            holes = {"windows": windows(widths=rare), "piece": piece}
            selects.append(self._render("sorted", least=least, **holes))
        decode = partial(self._render, "from_slots", last_code=catalogue.last_code)
        with job.engine.dense_keys(slots + 2 * common):
            return job.build("pairs", (decode(counted=select) for select in selects))

    def _unplanned(self) -> Sql:
        """A script has no statistics now, so it sizes a screen as it runs."""
        job, widest = self.lists.job, self._mask_bits
        select = sql("SELECT min(min_count) FROM {level} AS item", level=self.singles.table)
        least, room = job.engine.number("least", select), self._room
        if not room or job.options.counting != "auto":
            return self.lists.render("lists#pairs", tails=self._tails(), piece=None, least=least)
        holes = {"baskets": self.lists.table, "least": least, "room": room, "widest": widest}
        slots = job.engine.number("slots", self._render("slots_needed", **holes))
        return self._behind_screen(least, slots, widest, room)

    def _behind_screen(self, least: Hole, slots: Hole, widest: int, room: int) -> Sql:
        job, shape = self.lists.job, self.lists.shape
        windows = job.build("windows", self._render("narrow_windows", slots=slots, widest=widest))
        starts = job.engine.number("starts", sql("SELECT max(start) + 1 FROM {t}", t=windows))
        select = self._render("slots", windows=windows, least=least, starts=starts, widest=widest)
        with job.engine.dense_keys(room):
            counted = job.build("slots", select)
        merges = job.options.max_len != 2
        holes = {"counted": counted, "windows": windows, "widest": widest, "giants": self._giants}
        selects = (
            self._render("screened", piece=piece, merges=merges, **holes)
            for piece in split(memories_for(job.engine, shape.lines if shape and merges else 0))
        )
        self._screen = _Screen(counted, job.build("screened", selects))
        passed = replace(self.lists, weighted=self.lists.weighted or merges)
        return passed.render("lists#pairs", tails=self._screen.tails, piece=None, least=least)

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
    def _mask_bits(self) -> int:
        return self.lists.mask_bits(self.singles)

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

    def _render(self, step: str, **holes: object) -> Sql:
        known = {"tails": self._tails(), "singles": self.singles.table}
        return self.lists.render(f"pairs#{step}", **known, **holes)
