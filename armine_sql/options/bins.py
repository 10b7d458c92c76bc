"""The text of --bins, which says how to cut a column's numbers into ranges."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from armine_sql.errors import OptionError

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


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
