"""The options of a run, declared once for Python and the command line. It imports no engine."""

import difflib
from dataclasses import dataclass, fields
from fractions import Fraction
from math import comb
from numbers import Integral
from typing import Any, Self

from armine_sql.errors import OptionError
from armine_sql.options.declare import flag, option, switch
from armine_sql.options.patterns import LESS, Patterns
from armine_sql.options.reading import SourceOptions, as_texts
from armine_sql.options.thresholds import LARGEST_COUNT, parse_minconf, parse_minsup

DEFAULT_SCHEMA = "armine"
COUNTING = ("auto", "join", "bitmap")
SEGMENT_FLOOR = 10
FROM_PYTHON = "(a frame)"  # what results keep of a table of items that has no name
MOST_ITEMSETS = 2 * 10**9  # their ids are 32-bit
MOST_THREADS = 1024

_THRESHOLDS = "Thresholds"
_WHAT = "What to mine"
_MORE = "Segments, hierarchies and money"
_RUNNING = "Running"


@dataclass(frozen=True)
class MiningOptions(Patterns):
    minsup: int | float | str | None = option(
        None,
        "The least support: a count of baskets (3) or a share of them (0.02, 2%).",
        metavar="S",
        group=_THRESHOLDS,
    )
    minconf: float | str = option(
        "0", "The least confidence of a rule (0.6, 60%).", metavar="C", group=_THRESHOLDS
    )
    top: int | None = option(
        None,
        "Instead of --minsup: the K rules of highest leverage, with ties, in each segment.",
        metavar="K",
        group=_THRESHOLDS,
    )
    significant: bool = switch("With --top: only significant rules, one per itemset.", _THRESHOLDS)
    min_count: int | None = option(
        None,
        f"A floor under a threshold from a share or --top: {SEGMENT_FLOOR} with --by, else 1.",
        metavar="N",
        group=_THRESHOLDS,
    )
    filter: str | None = option(
        None, "Keep only the rows that meet this condition.", metavar="SQL", group=_WHAT
    )
    max_basket: int | None = option(
        None, "Leave out baskets of over K items.", metavar="K", group=_WHAT
    )
    label: str | None = option(
        None, "The column that names an item in text.", metavar="COLUMN", group=_WHAT
    )
    customer: str | None = option(
        None,
        "The column that says who bought each basket. By default it is found by its name.",
        metavar="COLUMN",
        group=_WHAT,
    )
    no_customer: bool = switch("Take every basket to be independent.", _WHAT)
    items: Any = option(  # noqa: RUF009 (`option` makes a field)
        None,
        "A table or file with a row for each item. Other options may name its columns.",
        metavar="TABLE",
        group=_WHAT,
    )
    item_key: str | None = option(
        None,
        "Its column that holds the item, if not that of --item.",
        metavar="COLUMN",
        group=_WHAT,
    )
    max_len: int | None = option(None, "The most items in an itemset.", metavar="K", group=LESS)
    max_consequent: int | None = option(
        None, "The most items on the right of a rule.", metavar="K", group=LESS
    )
    rules: bool = option(True, "Whether to find rules, or only itemsets.", group=LESS)
    condensed: bool = option(
        False,
        "For dense data: only closed, maximal and generator itemsets, and the generators' rules.",
        group=LESS,
    )
    by: str | None = option(
        None,
        "Mine each value of this column, or expression, by itself.",
        metavar="COLUMN",
        group=_MORE,
    )
    levels: str | None = option(
        None,
        "Columns of --items, from fine to coarse, as in aisle,department: also mine those groups.",
        metavar="COLUMNS",
        group=_MORE,
    )
    taxonomy: str | None = option(
        None,
        "A table or file of (child, parent): also mine the items' ancestors.",
        metavar="TABLE",
        group=_MORE,
    )
    shared_ids: bool = option(
        False, "The taxonomy's levels and the items share one numbering.", group=_MORE
    )
    across: str | None = option(
        None,
        "Keep the rules whose two sides share no value of this column.",
        metavar="COLUMN",
        group=_MORE,
    )
    value: str | None = option(
        None,
        "A line's worth, such as 'quantity * price', to sum for each itemset.",
        metavar="SQL",
        group=_MORE,
    )
    into: str = option(DEFAULT_SCHEMA, "The schema of the views.", metavar="SCHEMA", group=_RUNNING)
    counting: str = option(
        "auto",
        "How to count support: auto, join or bitmap. The results are the same.",
        metavar="WAY",
        group=_RUNNING,
    )
    max_itemsets: int = option(
        20_000_000, "Stop if there would be more itemsets.", metavar="N", group=_RUNNING
    )
    max_rules: int = option(
        100_000_000, "Stop if there would be more rules.", metavar="N", group=_RUNNING
    )
    memory_limit: str | None = option(
        None, "DuckDB's memory for the run, such as 1GB.", metavar="SIZE", group=_RUNNING
    )
    threads: int | None = option(None, "DuckDB's threads for the run.", metavar="N", group=_RUNNING)

    def __post_init__(self) -> None:
        super().__post_init__()
        if vars(self)["customer"] is False:  # as rules=False stands for --no-rules
            vars(self).update(customer=None, no_customer=True)
        if vars(self)["levels"] is not None:
            vars(self).update(levels=",".join(as_texts("levels", self.levels)))
        for field in fields(self):
            if field.type in (int, int | None):
                self._check_count(field.name, required=field.type is int)
            elif field.type in (str, str | None):
                self._check_text(field.name, required=field.type is str)
        if self.counting not in COUNTING:
            raise OptionError(
                f"--counting {self.counting} is unknown. Choose auto, join or bitmap."
            )
        if self.max_itemsets > MOST_ITEMSETS:
            raise OptionError(f"--max-itemsets is at most {MOST_ITEMSETS:,}. Give a lower one.")
        if (self.threads or 0) > MOST_THREADS:
            raise OptionError(f"--threads is at most {MOST_THREADS:,}. Give a lower number.")
        self._check_thresholds()
        if self.customer and self.no_customer:
            raise OptionError("--customer and --no-customer contradict each other. Leave one out.")
        self._check_items()
        if self.condensed and self.taxonomy:
            raise OptionError("--condensed cannot mine across a --taxonomy. Leave out one of them.")
        if self.condensed and (self.max_consequent or 1) > 1:
            raise OptionError(
                "The rules of --condensed have one item on the right. Leave out --max-consequent."
            )

    @property
    def columns(self) -> list[str]:
        """The columns that these options use, besides the basket's and the item's."""
        return [column for column in (self.by, self.label, self.across, self.customer) if column]

    @property
    def level_names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, (self.levels or "").split(",")))))

    @property
    def support(self) -> int | Fraction:
        return parse_minsup(self.minsup)

    @property
    def confidence(self) -> Fraction:
        return parse_minconf(self.minconf)

    @property
    def floor(self) -> int:
        return self.min_count or (SEGMENT_FLOOR if self.by else 1)

    def least_count(self, support: int | Fraction | None) -> int:
        """The lowest threshold that a minsup, or --top without one, can give any segment."""
        return support if isinstance(support, int) else self.floor

    def widest(self, items: int) -> int:
        """The most items on the right of a rule, of an itemset of so many."""
        most = 1 if self.condensed else self.max_consequent or items
        return min(items - 1, most) if self.rules else 0

    def splits(self, items: int) -> int:
        """How many rules an itemset of so many items can give."""
        return sum(comb(items, size) for size in range(1, self.widest(items) + 1))

    def require_threshold(self) -> None:
        if self.minsup is None and self.top is None:
            raise OptionError(
                "Give --minsup, such as --minsup 1%, or --top 50 to have it chosen for you."
            )

    def _check_count(self, key: str, *, required: bool) -> None:
        value = getattr(self, key)
        if value is None and not required:
            return
        whole = isinstance(value, Integral) and not isinstance(value, bool)
        if not whole or not 1 <= value <= LARGEST_COUNT:
            raise OptionError(f"{flag(key)} {value} is no count. Give a whole number, 1 or more.")
        object.__setattr__(self, key, int(value))

    def _check_text(self, key: str, *, required: bool) -> None:
        value = getattr(self, key)
        if value is None and not required:
            return
        if hasattr(value, "__fspath__"):
            object.__setattr__(self, key, str(value))
        elif not isinstance(value, str) or not value.strip():
            raise OptionError(f"{flag(key)} takes text that is not empty, not {value!r}.")

    def _check_items(self) -> None:
        if isinstance(self.items, str) or hasattr(self.items, "__fspath__"):
            self._check_text("items", required=True)
        for key in ("item_key", "levels"):
            if getattr(self, key) and self.items is None:
                raise OptionError(f"{flag(key)} is about the table of --items. Give that too.")
        if self.levels and not self.level_names:
            raise OptionError("--levels names no column. Give them as in aisle,department.")
        if self.levels and (self.taxonomy or self.condensed):
            other = "--taxonomy" if self.taxonomy else "--condensed"
            raise OptionError(f"--levels does not go with {other}. Leave out one of them.")

    def _check_thresholds(self) -> None:
        if self.minsup is not None and self.top is not None:
            raise OptionError("--top finds the threshold itself. Leave out --minsup or --top.")
        if self.significant and self.top is None:
            raise OptionError(
                "--significant goes with --top. After a run with --minsup, "
                "`armine-sql rules --significant` lists the significant rules."
            )
        if self.minsup is not None:
            parse_minsup(self.minsup)
        parse_minconf(self.minconf)
        if not self.rules and (self.top or self.across or self.shape_rules):
            raise OptionError(
                "--top, --across, --antecedent, --consequent and --contains choose among rules. "
                "Leave them out, or leave out --no-rules."
            )


@dataclass(frozen=True)
class Options:
    """All the keywords of a run, sorted by who reads them."""

    source: SourceOptions
    mining: MiningOptions

    @classmethod
    def from_keywords(cls, keywords: dict[str, Any]) -> Self:
        reading = {field.name for field in fields(SourceOptions)}
        known = reading | {field.name for field in fields(MiningOptions)}
        for key in keywords.keys() - known:
            near = difflib.get_close_matches(key, known, n=1, cutoff=0.5)
            hint = f"Did you mean {near[0]}?" if near else "See help(armine_sql.mine)."
            raise OptionError(f"There is no option {key}. {hint}")
        return cls(
            SourceOptions(**{key: keywords[key] for key in keywords.keys() & reading}),
            MiningOptions(**{key: keywords[key] for key in keywords.keys() - reading}),
        )

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        given = vars(self.source) | vars(self.mining)
        if not isinstance(self.mining.items, str | None):
            given["items"] = FROM_PYTHON
        declared = (*fields(self.source), *fields(self.mining))
        return {one.name: given[one.name] for one in declared if given[one.name] != one.default}
