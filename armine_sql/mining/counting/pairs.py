"""Pass 2, where most of the counting is on sparse data. It has faster places to count in."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs
from armine_sql.mining.counting.lists import Occurrences, Tails
from armine_sql.mining.counting.shape import Catalogue, Shape
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece, split
from armine_sql.templates import Hole, Sql, sql

# Each piece reads all the lists again, so they are large.
_PAIRS_A_PIECE = 32_000_000
_LARGEST_INTEGER = 2**31 - 1


@dataclass
class Pairs(Occurrences):
    singles: Level
    _screened: Tails | None = field(default=None, init=False)

    @property
    def parts(self) -> list[Tails]:
        ordinary = self._screened or self.lists.tails(self._part(giants=False), self._ordinary)
        if not self._giants:
            return [ordinary]
        return [ordinary, self.lists.tails(self._part(giants=True), self.lists.shape)]

    def pieces(self, candidates: Candidates) -> list[Piece]:
        pairs = self._ordinary.pairs if self._ordinary and not self._slots else 0
        return split(pairs / _PAIRS_A_PIECE)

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
            room = slots + catalogue.codes
            return self._behind_screen(least, slots, catalogue.last_code, catalogue.codes, room)
        fits = 2 * catalogue.triangle + catalogue.last_code <= _LARGEST_INTEGER
        holes = {"least": least, "last_code": catalogue.last_code, "piece": piece}
        holes |= {"key_type": sql("INTEGER" if fits else "BIGINT"), "offsets": None}
        if not slots:
            return self._render("without_array", **holes)
        with self.lists.job.engine.dense_keys(slots):
            counted = self.lists.job.build("slots", self._render("slots", slots=slots, **holes))
        return self._render("from_slots", counted=counted, **holes)

    def _unplanned(self) -> Sql:
        """A script has no statistics now, so it sizes a screen as it runs."""
        job, last_code = self.lists.job, self.lists.last_code
        select = sql("SELECT min(min_count) FROM {level} AS item", level=self.singles.table)
        least, room = job.engine.number("least", select), job.engine.array_slots()
        if not room or job.options.counting != "auto":
            return self.lists.render("lists#pairs", tails=self.parts[0], piece=None, least=least)
        holes = {"baskets": self.lists.table, "least": least, "room": room, "codes": last_code}
        offsets = job.engine.number("offsets", self._render("offsets_needed", **holes))
        return self._behind_screen(least, offsets, last_code, last_code, room)

    def _behind_screen(
        self, least: Hole, offsets: Hole, last_code: Hole, codes: Hole, room: int
    ) -> Sql:
        job, slots = self.lists.job, sql("({offsets} + {codes})", offsets=offsets, codes=codes)
        holes = {"least": least, "offsets": offsets, "last_code": last_code, "slots": slots}
        holes |= {"key_type": sql("INTEGER")}
        with job.engine.dense_keys(room):
            counted = job.build("slots", self._render("slots", **holes))
        screened = job.build("screened", self._render("screened", counted=counted, **holes))
        self._screened = Tails(screened, sql("later"))
        return self.lists.render("lists#pairs", tails=self._screened, piece=None, least=least)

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
    def _slots(self) -> int:
        catalogue, room = self.lists.catalogue, self.lists.job.engine.array_slots()
        if not (self._ordinary and catalogue):
            return 0
        return costs.pair_slots(
            self._ordinary, catalogue, catalogue.least_count - self._giants, room
        )

    def _part(self, *, giants: bool) -> Sql:
        if not (self._giants and self._ordinary):
            return self.lists.table
        holes = {"baskets": self.lists.table, "giants": giants, "longest": self._ordinary.longest}
        return self.lists.render("pairs#within", **holes)

    def _render(self, step: str, **holes: object) -> Sql:
        return self.lists.render(f"pairs#{step}", tails=self.parts[0], **holes)
