"""Pass 2 with a slot for each pair. Slots are counted in an array, or else by sorting."""

from math import comb

from armine_sql.engines.base import Table
from armine_sql.mining.counting.lists import Lists, Tails
from armine_sql.mining.levels import Level
from armine_sql.mining.pieces import Piece
from armine_sql.templates import Sql, sql

_LARGEST_INTEGER = 2**31 - 1


def count_pairs(
    lists: Lists, tails: Tails, singles: Level, least: int, common: int, piece: Piece
) -> Table:
    """The pairs that the `common` commonest items start go in the array, with the first piece."""
    catalogue = lists.catalogue
    assert catalogue
    slot_type = sql("INTEGER" if catalogue.triangle <= _LARGEST_INTEGER else "BIGINT")
    known = {"tails": tails, "least": least, "last_code": catalogue.last_code}

    def render(step: str, **holes: object) -> Sql:
        return lists.render(f"pairs#{step}", **known, **holes)

    def windows(widths: range) -> Sql:
        return render("full_windows", singles=singles.table, widths=widths, slot_type=slot_type)

    widths, slots, selects = range(1, catalogue.codes), comb(common + 1, 2), []
    if common and piece.number == 0:
        selects += [render("slots", windows=windows(widths[:common]), starts=slots, widest=common)]
    if widths[common:]:
        selects += [render("sorted", windows=windows(widths[common:]), piece=piece)]
    with lists.job.engine.dense_keys(slots + 2 * common):
        return lists.job.build("pairs", (render("from_slots", counted=one) for one in selects))
