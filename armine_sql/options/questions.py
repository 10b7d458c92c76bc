"""The options of the commands that read results. Each class serves a method and its command."""

# ruff: noqa: RUF009 (`option` makes a field)

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

from armine_sql.errors import OptionError
from armine_sql.options.declare import option, switch
from armine_sql.options.patterns import Patterns
from armine_sql.options.thresholds import LARGEST_COUNT

Names = str | Sequence[str] | None
SCREENFUL = 20
MOST_PAGE_RULES = 100_000


@dataclass(frozen=True)
class Choice:
    """Which rows to list."""

    where: str | None = option(None, "Keep the rows that meet a condition.", metavar="SQL")
    limit: int | None = option(
        None, f"The most rows: by default {SCREENFUL} on a terminal, else all.", metavar="N"
    )

    def __post_init__(self) -> None:
        if self.limit is not None:
            object.__setattr__(self, "limit", checked_count("--limit", self.limit))
        if self.where is not None and not (isinstance(self.where, str) and self.where.strip()):
            raise OptionError("--where takes a condition in SQL, such as 'lift > 2'.")


@dataclass(frozen=True)
class Listing(Choice):
    sort: Names = option(
        (), "Sort by a column, best first, or add asc or desc. Repeatable.", metavar="COLUMN"
    )

    @property
    def patterns(self) -> Patterns:
        return Patterns(*(getattr(self, field.name, ()) for field in fields(Patterns)))


@dataclass(frozen=True)
class RuleListing(Patterns, Listing):
    significant: bool = switch(
        "Only rules that simpler rules, basket sizes and chance do not explain."
    )
    level: str | None = option(
        None, "After --levels: only rules whose items are all on this level.", metavar="COLUMN"
    )
    one_per_itemset: bool = switch("Only the first rule of each itemset.")
    measure: Names = option(
        (), "Also list this column of rule_measures. Repeatable.", metavar="NAME"
    )

    def __post_init__(self) -> None:
        Listing.__post_init__(self)


@dataclass(frozen=True)
class ItemsetListing(Listing):
    contains: Any = option((), "Each of these matches an item; * is any text.", metavar="ITEM")
    exclude: Any = option((), "None of these matches an item.", metavar="ITEM")


@dataclass(frozen=True)
class Comparing(Choice):
    measure: str = option("support", "What to test: support or confidence.", metavar="NAME")
    significant: bool = switch("Only the changes that are more than chance.")
    rest: bool = switch("Set the segment A, or else each segment, against all the others.")
    other: str | os.PathLike[str] | None = option(
        None, "The DuckDB file that has the schema B.", metavar="FILE"
    )
    into: str | None = option(
        None, "The run whose segments, or whose two files, are compared.", metavar="SCHEMA"
    )


@dataclass(frozen=True)
class Explaining:
    examples: int = option(3, "The baskets to show for it, and against it.", metavar="N")
    query: str | None = option(None, "For examples, the run's --query again.", metavar="SQL")
    filter: str | None = option(None, "For examples, the run's --filter again.", metavar="SQL")
    trust_sql: bool = switch("For examples, run any SQL that the results hold.")


@dataclass(frozen=True)
class Offering:
    """Which rules may make an offer, in which order, and how many offers a cart gets."""

    segment: object = option(None, "After --by: whose rules to use.", metavar="VALUE")
    limit: int = option(5, "The most items for a cart.", metavar="N")
    sort: Names = option(
        (), "Rank by this measure, not by confidence. Repeatable.", metavar="COLUMN"
    )
    where: str | None = option(None, "Use only the rules that meet a condition.", metavar="SQL")
    significant: bool = switch("Use only significant rules.")
    consequent: Any = option(
        (), "Offer only these items; * is any text. Repeatable.", metavar="ITEM"
    )
    categories: bool = switch("After --taxonomy: offer the ancestors too.")

    def __post_init__(self) -> None:
        checked_count("--limit", self.limit, least=1)


@dataclass(frozen=True)
class Matching:
    summary: bool = switch("List each rule's measures on these baskets, beside the mined ones.")
    segment: object = option(None, "After --by: whose rules to use.", metavar="VALUE")
    filter: str | None = option(None, "Keep only the lines that meet a condition.", metavar="SQL")
    max_basket: int | None = option(None, "Leave out baskets of over K items.", metavar="K")
    hierarchy: object = option(
        None, "The run's --taxonomy, or the --items of its --levels, if it moved.", metavar="TABLE"
    )


@dataclass(frozen=True)
class Reporting:
    title: str | None = option(None, "The page's heading.", metavar="TEXT")
    where: str | None = option(
        None, "Keep the rules that meet this condition on rule_measures.", metavar="SQL"
    )
    limit: int = option(
        10_000, f"The most rules on the page, up to {MOST_PAGE_RULES:,}.", metavar="N"
    )
    related: str | None = option(
        None, "The schema of `related`: show each item's list and substitutes.", metavar="SCHEMA"
    )

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Integral) or not 1 <= self.limit <= MOST_PAGE_RULES:
            raise OptionError(
                f"--limit {self.limit} is not from 1 to {MOST_PAGE_RULES:,}, the most rules that a "
                "page holds. Give a number in that range, and choose among the rules with --where."
            )


def checked_count(flag: str, count: object, least: int = 0) -> int:
    if not (isinstance(count, Integral) and least <= int(count) <= LARGEST_COUNT):
        raise OptionError(f"{flag} {count} is no count. Give a whole number, {least} or more.")
    return int(count)
