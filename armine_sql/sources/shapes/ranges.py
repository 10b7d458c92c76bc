"""Cut numbers into ranges. A range holds its lower border and not its upper one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from armine_sql.engines.base import Engine
from armine_sql.options.bins import Binning
from armine_sql.sources.source import Grid
from armine_sql.templates import render


@dataclass(frozen=True)
class Ranges:
    cuts: Sequence[float]
    borders: Sequence[str]  # one more than there are cuts
    labels: Sequence[str]

    def __str__(self) -> str:
        pairs = zip(self.labels, self.borders, strict=True)
        return ", ".join(label if label == at else f"{label} {at}" for label, at in pairs)


def find_ranges(engine: Engine, grid: Grid, column: str, binning: Binning) -> Ranges:
    if binning.cuts:
        borders = _borders(-math.inf, binning.cuts, math.inf)
        return Ranges(binning.cuts, borders, binning.labels or borders)
    template = f"sources/wide#equal_{binning.method}"
    select = render(template, grid=grid, column=column, count=binning.count)
    [(low, high, found)] = engine.fetch(select)
    if low is None:
        low, high = -math.inf, math.inf
    cuts = sorted({cut for cut in found or () if cut is not None and low < cut <= high})
    borders = _borders(low, cuts, high)
    return Ranges(cuts, borders, borders)


def _borders(low: float, cuts: Sequence[float], high: float) -> list[str]:
    edges = [repr(edge + 0.0).removesuffix(".0") for edge in (low, *cuts, high)]
    spans = [f"[{lower},{upper})" for lower, upper in pairwise(edges)]
    if math.isfinite(high):
        spans[-1] = spans[-1][:-1] + "]"
    return [span.replace("[-inf", "(-inf") for span in spans]
