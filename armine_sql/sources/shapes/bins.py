"""Cut numbers into ranges. A range holds its lower border and not its upper one."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError
from armine_sql.sources.source import Grid
from armine_sql.templates import render

EVERY_NUMBER = "*"
MOST_RANGES = 1000
_FORMS = "Write age=width:4, age=frequency:4, age=22,65 or age=young,22,adult,65,senior."


@dataclass(frozen=True)
class Binning:
    """How to cut one column: into `count` ranges by `method`, or at the given `cuts`."""

    column: str
    method: str = "cuts"
    count: int = 0
    cuts: tuple[float, ...] = ()
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ranges:
    cuts: Sequence[float]
    borders: Sequence[str]  # one more than there are cuts
    labels: Sequence[str]

    def __str__(self) -> str:
        pairs = zip(self.labels, self.borders, strict=True)
        return ", ".join(label if label == at else f"{label} {at}" for label, at in pairs)


def parse_bins(spec: str) -> Binning:
    column, equals, rule = (part.strip() for part in spec.partition("="))
    if not (column and equals and rule):
        raise OptionError(f"--bins {spec} is not understood. {_FORMS}")
    if match := re.fullmatch(r"(width|frequency):\s*([0-9]{1,9})", rule, re.IGNORECASE):
        if not 2 <= int(match[2]) <= MOST_RANGES:
            raise OptionError(f"--bins {spec}: ask for 2 to {MOST_RANGES:,} ranges.")
        return Binning(column, match[1].lower(), int(match[2]))
    parts = [part.strip() for part in rule.split(",")]
    named = _number(parts[0]) is None
    texts, labels = (parts[1::2], parts[::2]) if named else (parts, [])
    cuts = [cut for text in texts if (cut := _number(text)) is not None]
    if not cuts or len(cuts) < len(texts) or (named and not (len(parts) % 2 and all(labels))):
        raise OptionError(f"--bins {spec} is not understood. {_FORMS}")
    if any(low >= high for low, high in pairwise(cuts)):
        raise OptionError(f"--bins {spec}: put the cut points in rising order, each once.")
    return Binning(column, cuts=tuple(cuts), labels=tuple(labels))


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


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
