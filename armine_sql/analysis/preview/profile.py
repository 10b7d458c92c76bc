"""A profile of the baskets, with what each minsup would give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from armine_sql.analysis.cautions import Profile, read_profile
from armine_sql.analysis.preview.estimates import MOST_ITEMSETS, MOST_RULES, Estimate, Ladder
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.plurals import counted
from armine_sql.templates import render


@dataclass(frozen=True, repr=False)
class Preview(Profile):
    source: str
    items: int
    estimates: list[Estimate]
    notes: tuple[str, ...]  # how the source was read, and what was left out
    max_itemsets: int
    max_rules: int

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
        lone = "No basket holds two items, so there can be no rule. Check --tid."
        return [lone] * (max(self.sizes) < 2) + super().warnings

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

    def closed(self, one: Estimate) -> str:
        if one.closed is None:
            return ""
        return f"{_about(one.closed, exact=False)} closed with --condensed"

    def is_past_budget(self, one: Estimate) -> bool:
        """Whether a run would be refused, as far as the estimate tells."""
        if one.itemsets is None:
            return self.max_itemsets <= MOST_ITEMSETS
        return self.max_rules <= MOST_RULES if one.rules is None else one.rules > self.max_rules

    def _amounts(self, one: Estimate) -> str:
        itemsets, rules = self.amounts(one)
        parts = f"{itemsets} itemsets", rules and f"{rules} rules", self.closed(one)
        return ", ".join(filter(None, parts))


def preview(job: Job, baskets: Baskets, source: str, asked: Sequence[object]) -> Preview:
    def rows(step: str, **holes: object) -> list[tuple[Any, ...]]:
        return job.engine.peek(render(f"analysis/preview#{step}", baskets=baskets, **holes)) or []

    profile = read_profile(rows)
    [(items,)] = rows("item_count")
    return Preview(
        **vars(profile),
        source=source,
        items=items,
        estimates=Ladder(job, baskets).estimates(asked),
        notes=tuple(job.notes),
        max_itemsets=job.options.max_itemsets,
        max_rules=job.options.max_rules,
    )


def _about(count: int, exact: bool) -> str:
    return f"{count:,}" if exact else f"~{int(float(f'{count:.2g}')):,}"
