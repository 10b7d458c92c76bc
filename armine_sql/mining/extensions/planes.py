"""Sums on dense data. Amounts are written in binary, and each binary digit is a bitmap of baskets.

The sum over a cover is then the bits that it shares with each such plane, times the plane's weight.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import log2

from armine_sql.engines.base import Table
from armine_sql.engines.types import is_floating, is_numeric
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.covers import BLOCK, covers
from armine_sql.mining.job import Job
from armine_sql.mining.occurrences import with_generators
from armine_sql.templates import Sql, sql

_MOST_DIGITS = 9  # after the point
_LARGEST_SUM = 2**62
# Doubles that are decimals are summed as such, if they are small enough to round back surely.
_LARGEST_ROUNDED = 2**44
_DOUBLE_BITS = 55  # 53, and room for a logarithm to be off by one
_LARGEST_DOUBLE = 1e200
# In rough nanoseconds: a block of a plane, a digit of an amount, and an amount to look up.
_SUM_BLOCK, _PACK_BIT, _LOOK_UP = 80, 15, 25


@dataclass(frozen=True)
class Notation:
    """How amounts become whole numbers: as decimals of so many digits, or else as doubles do."""

    digits: int | None
    bits: int
    floating: bool
    scale: int | None  # of the amounts' type, if that is a decimal with one

    @property
    def unit(self) -> Sql:
        return Sql(f"{Decimal(1).scaleb(-(self.digits or 0)):f}")


def prefers_planes(looked_up: int, blocks: int, amounts: int, bits: int) -> bool:
    return bits * (blocks * _SUM_BLOCK + amounts * _PACK_BIT) < looked_up * _LOOK_UP


def sums(job: Job, lines: Sql, itemsets: Itemsets, amounts: Table, wanted: Table) -> Table | None:
    """Each wanted (id, account) with its `amount` in parts, unless planes would not pay."""
    levels = with_generators(itemsets)

    def render(step: str, **holes: object) -> Sql:
        holes |= {"amounts": amounts, "wanted": wanted, **BLOCK}
        return job.render(f"extensions/planes#{step}", **holes)

    work = job.numbers(render("work", levels=levels, segments=itemsets.items.segments))
    if not work:
        return None
    looked_up, blocks, largest_cover = work
    if not prefers_planes(looked_up, blocks, amounts.rows or 0, 1):
        return None
    notation = _notation(job, lines, amounts)
    if not notation or not prefers_planes(looked_up, blocks, amounts.rows or 0, notation.bits):
        return None
    planes = job.build("value_planes", render("planes", notation=notation))
    selects = (
        render("sums", cover=cover, planes=planes, notation=notation)
        for cover in covers(job, levels, render("members"), largest_cover)
    )
    return job.build("value_sums", selects)


def _notation(job: Job, lines: Sql, amounts: Table) -> Notation | None:
    kind = job.engine.type_of(sql("SELECT amount FROM {t} AS amounts", t=amounts)) or ""
    if not is_numeric(kind):
        return None
    floating, scale = is_floating(kind), re.search(r",\s*(\d+)\)", kind)
    holes = {"lines": lines, "amounts": amounts, "floating": floating}
    [(largest, least, baskets)] = (
        job.engine.peek(job.render("extensions/planes#range", **holes)) or []
    )
    if not (largest and largest < _LARGEST_DOUBLE and least > 1 / _LARGEST_DOUBLE):
        return None
    most = min(_LARGEST_SUM / baskets, _LARGEST_ROUNDED if floating else _LARGEST_SUM)
    for digits in range(_MOST_DIGITS + 1):
        if largest * 10**digits >= most:
            break
        if job.numbers(job.render("extensions/planes#has_more", digits=digits, **holes)) == [0]:
            bits = int(log2(largest * 10**digits + 1)) + 2
            return Notation(digits, bits, floating, int(scale[1]) if scale else None)
    return Notation(None, _DOUBLE_BITS, floating, None) if floating else None
