"""A profile of the baskets, with what each minsup would give."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from armine_sql.analysis.answers import percent
from armine_sql.analysis.preview.estimates import MOST_ITEMSETS, MOST_RULES, Estimate, Ladder
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.plurals import counted
from armine_sql.templates import render

COMMONEST = 10
# What exports write where there is no item.
_PLACEHOLDERS = (
    *("", "-", "--", ".", "?", "??", "???", "n/a", "na", "#n/a", "nan", "nil", "none", "null"),
    *("(blank)", "<na>", "\\n", "missing", "unknown", "undefined"),
)
# A giant is this many times the size that nine baskets in ten keep to, and no small one.
_GIANT_FACTOR, _LEAST_GIANT = 4, 20
_UBIQUITOUS = 0.9
_ENOUGH_BASKETS = 50


@dataclass(frozen=True)
class CommonItem:
    item: Any
    label: str
    support_count: int
    support: float


@dataclass(frozen=True, repr=False)
class Preview:
    source: str
    sizes: dict[int, int]  # the number of baskets of each size, smallest first
    items: int
    commonest: list[CommonItem]
    placeholders: list[CommonItem]
    estimates: list[Estimate]
    notes: tuple[str, ...]  # how the source was read, and what was left out
    max_itemsets: int
    max_rules: int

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
    def headline(self) -> str:
        mean = sum(size * baskets for size, baskets in self.sizes.items()) / self.baskets
        return (
            f"{counted(self.baskets, 'basket')} of {counted(self.items, 'item')}. Basket size: "
            f"mean {mean:,.1f}, median {self.size_at(0.5):,}, 90% up to {self.size_at(0.9):,}, "
            f"99% up to {self.size_at(0.99):,}, largest {max(self.sizes):,}."
        )

    @property
    def warnings(self) -> list[str]:
        found = [self._giant_warning()] if self.giants else []
        if max(self.sizes) < 2:
            found.append("No basket holds two items, so there can be no rule. Check --tid.")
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

    def __repr__(self) -> str:
        lines = [f"minsup {one.minsup}: {self._amounts(one)}" for one in self.estimates]
        return "\n".join([*self.notes, self.headline, *self.warnings, *lines])

    def amounts(self, one: Estimate) -> tuple[str, str]:
        """An estimate's itemsets and rules, with no more digits than they deserve."""
        if one.itemsets is None:
            return f"over {min(self.max_itemsets, MOST_ITEMSETS):,}", ""
        if one.rules is None:
            return _about(one.itemsets, one.exact), f"over {min(self.max_rules, MOST_RULES):,}"
        return _about(one.itemsets, one.exact), _about(one.rules, one.exact)

    def is_past_budget(self, one: Estimate) -> bool:
        """Whether a run would be refused, as far as the estimate tells."""
        if one.itemsets is None:
            return self.max_itemsets <= MOST_ITEMSETS
        return self.max_rules <= MOST_RULES if one.rules is None else one.rules > self.max_rules

    def _amounts(self, one: Estimate) -> str:
        itemsets, rules = self.amounts(one)
        return f"{itemsets} itemsets" + f", {rules} rules" * bool(rules)

    def _giant_warning(self) -> str:
        limit = self.giant_size
        pairs = {size: baskets * size * (size - 1) for size, baskets in self.sizes.items()}
        share = sum(n for size, n in pairs.items() if size > limit) / sum(pairs.values())
        return (
            f"Giant baskets: {self.giants:,} of over {limit:,} items, with {percent(share)} of all "
            f"pairs of items. Leave them out with --max-basket {limit}."
        )


def preview(job: Job, baskets: Baskets, source: str, asked: Sequence[object]) -> Preview:
    def rows(step: str, **holes: object) -> list[tuple[Any, ...]]:
        return job.engine.peek(render(f"analysis/preview#{step}", baskets=baskets, **holes)) or []

    def commonest(among: Sequence[str]) -> list[CommonItem]:
        found = rows("commonest", among=among, most=COMMONEST)
        return [CommonItem(item, label, n, n / sum(sizes.values())) for item, label, n in found]

    sizes = {size: int(count) for size, count in rows("sizes")}
    [(items,)] = rows("item_count")
    profile = sizes, items, commonest(()), commonest(_PLACEHOLDERS)
    budgets = job.options.max_itemsets, job.options.max_rules
    return Preview(source, *profile, Ladder(job, baskets).estimates(asked), (*job.notes,), *budgets)


def _about(count: int, exact: bool) -> str:
    return f"{count:,}" if exact else f"~{int(float(f'{count:.2g}')):,}"
