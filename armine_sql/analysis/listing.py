"""The SELECTs that list a run's rules and itemsets: filtered, sorted and cut short."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from armine_sql.analysis.answers import check_count
from armine_sql.analysis.ordering import SortKey, known_column, order_by, sort_keys
from armine_sql.errors import OptionError, ResultError
from armine_sql.mining.patterns import check_patterns, matches
from armine_sql.options.patterns import Patterns
from armine_sql.store.measures.catalogue import MEASURED_COLUMNS
from armine_sql.store.stored import Stored
from armine_sql.store.views import NARROWED
from armine_sql.templates import Sql, sql

ITEMSET_KINDS = ("frequent", "closed", "maximal", "generator")
_TEST_FIGURES = ("adjusted_lift", "p_value")
_RULE_TIES = (SortKey("leverage", True), SortKey("confidence", True), SortKey("rule_id", False))
_ITEMSET_TIES = (SortKey("support", True), SortKey("itemset_id", False))


@dataclass(frozen=True)
class Choice:
    """Which rows to list, and in what order."""

    patterns: Patterns
    where: str | None = None
    sort: str | Sequence[str] | None = None
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.limit is not None:
            check_count("--limit", self.limit)
        if self.where is not None and not (isinstance(self.where, str) and self.where.strip()):
            raise OptionError("--where takes a condition in SQL, such as 'lift > 2'.")


def list_rules(
    stored: Stored,
    choice: Choice,
    *,
    significant: bool = False,
    one_per_itemset: bool = False,
    measures: Sequence[str] = (),
) -> Sql:
    """The columns of `rules`, then any further measure that was named."""
    plain = _columns(stored, "rules")
    figures = _TEST_FIGURES if significant else ()
    known = [*plain, *MEASURED_COLUMNS, *figures]
    keys = sort_keys(choice.sort, known)
    named = [key.column for key in keys] + _words(choice.where)
    named += [known_column("--measure", measure, known) for measure in measures]
    further = [c for c in dict.fromkeys(named) if c in MEASURED_COLUMNS and c not in figures]
    return _listing(
        stored,
        "rules",
        choice,
        order=order_by([*keys, *_RULE_TIES]),
        plain=plain,
        added=[*figures, *further],
        measured=bool(further),
        significant=significant,
        one_per_itemset=one_per_itemset,
    )


def list_itemsets(stored: Stored, choice: Choice, kind: str = "frequent") -> Sql:
    """The columns of `itemsets`, and after a run with labels, `items_text`."""
    if kind not in ITEMSET_KINDS:
        raise OptionError(f"There are no {kind} itemsets. Choose {', '.join(ITEMSET_KINDS)}.")
    if kind != "frequent" and stored.layout.narrowed:
        raise ResultError(NARROWED)
    view = "itemsets" if kind == "frequent" else f"{kind}_itemsets"
    columns = _columns(stored, view) + ["items_text"] * stored.layout.labelled
    order = order_by([*sort_keys(choice.sort, columns), *_ITEMSET_TIES])
    return _listing(stored, "itemsets", choice, order=order, kind=view, columns=columns)


def _listing(stored: Stored, block: str, choice: Choice, **holes: object) -> Sql:
    check_patterns(stored.engine, choice.patterns, stored.table("items"), "item of the results")
    return stored.layout.render(
        f"analysis/listing#{block}",
        view=stored.view,
        matches=matches,
        patterns=choice.patterns,
        where=choice.where and stored.engine.verbatim(choice.where),
        limit=None if choice.limit is None else int(choice.limit),
        **holes,
    )


def _columns(stored: Stored, view: str) -> list[str]:
    return list(stored.engine.columns(sql("SELECT * FROM {view}", view=stored.view(view))))


def _words(condition: str | None) -> list[str]:
    """The words of a condition, outside its strings."""
    return re.findall(r"\w+", re.sub(r"'[^']*'", " ", condition or "").lower())
