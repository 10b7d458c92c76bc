"""The options of `related`."""

from dataclasses import dataclass
from typing import Any, Self

from armine_sql.errors import OptionError
from armine_sql.options.declare import known, option, switch
from armine_sql.options.mining import Options
from armine_sql.options.questions import checked_count
from armine_sql.options.reading import SourceOptions

RELATED_SCHEMA = "related"
MOST_PER_ITEM = 1000
# The options of a run that mean the same here.
SHARED = (
    *("filter", "max_basket", "label", "exclude", "customer", "no_customer"),
    *("items", "item_key", "counting", "memory_limit", "threads"),
)


@dataclass(frozen=True)
class Relating:
    per_item: int = option(5, "The length of each item's list.", metavar="N")
    min_count: int = option(2, "The fewest baskets that a listed pair is in.", metavar="N")
    within: str | None = option(
        None, "The column of an item's group: find its substitutes there.", metavar="COLUMN"
    )
    levels: str | None = option(
        None, "Columns of --items, from fine to coarse, for rare items' lists.", metavar="COLUMNS"
    )
    holdout: bool = switch("Also judge the lists on baskets that are set aside.")
    into: str = option(RELATED_SCHEMA, "The schema of the views.", metavar="SCHEMA")

    def __post_init__(self) -> None:
        checked_count("--min-count", self.min_count, least=1)
        if checked_count("--per-item", self.per_item, least=1) > MOST_PER_ITEM:
            raise OptionError(f"--per-item is at most {MOST_PER_ITEM:,}. Give a lower number.")
        if self.within is not None and not (isinstance(self.within, str) and self.within.strip()):
            raise OptionError(f"--within takes the name of a column, not {self.within!r}.")

    @classmethod
    def from_keywords(cls, keywords: dict[str, Any]) -> tuple[Self, Options]:
        """These options, and those of the run that counts the pairs."""
        own = known(cls, keywords)
        shared = known(SourceOptions, keywords) | {k: keywords[k] for k in SHARED if k in keywords}
        for key in keywords.keys() - {*own, *shared}:
            raise OptionError(f"related has no option {key}. See `armine-sql related --help`.")
        it = cls(**own)
        # The miner carries the column of --across along with each line.
        run = {"minsup": int(it.min_count), "across": it.within, "levels": it.levels}
        return it, Options.from_keywords(shared | run | {"into": it.into})
