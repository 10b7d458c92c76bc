"""What in the baskets may mislead, each with the option that helps. For previews and for runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from armine_sql.analysis.answers import percent
from armine_sql.plurals import counted
from armine_sql.store.stored import Stored
from armine_sql.templates import literal

COMMONEST = 10
# What exports write where there is no item.
PLACEHOLDERS = (
    *("", "-", "--", ".", "?", "??", "???", "n/a", "na", "#n/a", "nan", "nil", "none", "null"),
    *("(blank)", "<na>", "\\n", "missing", "unknown", "undefined"),
)
# A giant is this many times the size that nine baskets in ten keep to, and no small one.
_GIANT_FACTOR, _LEAST_GIANT = 4, 20
_UBIQUITOUS = 0.9
_ENOUGH_BASKETS = 50
# An item rides on the largest baskets if it is in many of them, and in no more others.
_LARGEST, _MANY_OF_THEM, _FEW_OTHERS = 0.05, 0.3, 0.5
_RIDERS_NAMED = 3


@dataclass(frozen=True)
class CommonItem:
    item: Any
    label: str
    support_count: int
    support: float


@dataclass(frozen=True, repr=False)
class Profile:
    sizes: dict[int, int]  # the number of baskets of each size, smallest first
    commonest: list[CommonItem]
    placeholders: list[CommonItem]

    @property
    def baskets(self) -> int:
        return sum(self.sizes.values())

    def size_at(self, share: float) -> int:
        """The size that this share of the baskets keeps to."""
        reached = zip(self.sizes, accumulate(self.sizes.values()), strict=True)
        return next(size for size, baskets in reached if baskets >= share * self.baskets)

    @property
    def giant_size(self) -> int:
        return max(_LEAST_GIANT, _GIANT_FACTOR * self.size_at(0.9))

    @property
    def giants(self) -> int:
        """The number of baskets over `giant_size`."""
        limit = self.giant_size
        return sum(baskets for size, baskets in self.sizes.items() if size > limit)

    @property
    def warnings(self) -> list[str]:
        found = [self._giant_warning()] if self.giants else []
        found += [
            f"{one.label!r}, in {counted(one.support_count, 'basket')}, looks like a placeholder. "
            f"Leave it out with --exclude {str(one.item)!r}."
            for one in self.placeholders
        ]
        everywhere = [one for one in self.commonest if one.support >= _UBIQUITOUS]
        if everywhere and self.baskets >= _ENOUGH_BASKETS:
            found.append(
                f"Items in over {percent(_UBIQUITOUS)} of the baskets, such as "
                f"{everywhere[0].label!r}, each double the itemsets and tell little. "
                "--exclude leaves them out."
            )
        return found

    def _giant_warning(self) -> str:
        limit = self.giant_size
        pairs = {size: baskets * size * (size - 1) for size, baskets in self.sizes.items()}
        share = sum(n for size, n in pairs.items() if size > limit) / sum(pairs.values())
        return (
            f"Giant baskets: {self.giants:,} of over {limit:,} items, with {percent(share)} of all "
            f"pairs of items. Leave them out with --max-basket {limit}."
        )


def read_profile(rows: Callable[..., list[tuple[Any, ...]]]) -> Profile:
    """`rows` answers the blocks `sizes` and `commonest`, of baskets or of a stored run."""

    def commonest(among: Sequence[str]) -> list[CommonItem]:
        found = rows("commonest", among=among, most=COMMONEST)
        return [CommonItem(item, label, n, n / sum(sizes.values())) for item, label, n in found]

    sizes = {size: int(count) for size, count in rows("sizes")}
    return Profile(sizes, commonest(()), commonest(PLACEHOLDERS))


def cautions(stored: Stored) -> list[str]:
    """The warnings of a run, from what it stored."""
    layout = stored.layout

    def rows(step: str, **holes: object) -> list[tuple[Any, ...]]:
        return stored.engine.fetch(layout.render(f"analysis/summary#{step}", **holes))

    profile = read_profile(rows)
    usual = profile.size_at(1 - _LARGEST)
    if layout.format_version == 1 or usual < _LEAST_GIANT or profile.baskets < _ENOUGH_BASKETS:
        return profile.warnings
    shares = {"many": literal(_MANY_OF_THEM), "few": literal(_FEW_OTHERS)}
    riders = rows("riders", usual=usual, most=_RIDERS_NAMED, **shares)
    return profile.warnings + [
        f"{label!r} rides on the largest baskets: {percent(share)} of its baskets hold {size:,} "
        f"items or more, so it seems to go with everything. "
        f"Leave it out with --exclude {str(item)!r}."
        for item, label, share, size in riders
    ]
