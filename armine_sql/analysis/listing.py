"""The SELECTs that list a run's rules and itemsets: filtered, sorted and cut short."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from armine_sql.analysis.ordering import SortKey, known_column, order_by, sort_keys
from armine_sql.errors import OptionError, ResultError
from armine_sql.mining.patterns import check_patterns, matches
from armine_sql.options.patterns import Patterns
from armine_sql.options.thresholds import LARGEST_COUNT
from armine_sql.store.measures.catalogue import BASIC, MEASURES
from armine_sql.store.stored import Stored
from armine_sql.store.views import NARROWED, decoded_rules
from armine_sql.templates import NOTHING, Sql, commas, joined, name, render, sql, subquery, when

ITEMSET_KINDS = ("frequent", "closed", "maximal", "generator")
_TEST_FIGURES = ("adjusted_lift", "p_value")
# What `rule_measures` has beyond `rules`.
_FURTHER = (
    *("f11", "f10", "f01", "f00", "redundant"),
    *(key for key, measure in MEASURES.items() if measure not in BASIC),
)
_RULE_TIES = (SortKey("leverage", True), SortKey("confidence", True), SortKey("rule_id", False))
_ITEMSET_TIES = (SortKey("support", True), SortKey("itemset_id", False))


@dataclass(frozen=True)
class Choice:
    """Which rows to list, and in what order."""

    templates: Patterns
    where: str | None = None
    sort: str | Sequence[str] | None = None
    limit: int | None = None

    def __post_init__(self) -> None:
        limit = self.limit
        if limit is not None and not (isinstance(limit, Integral) and 0 <= limit <= LARGEST_COUNT):
            raise OptionError(f"--limit {limit} is no count. Give a whole number, 0 or more.")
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
    known = [*plain, *_FURTHER, *figures]
    keys = sort_keys(choice.sort, known)
    named = [key.column for key in keys] + _words(choice.where)
    named += [known_column("--measure", measure, known) for measure in measures]
    further = [key for key in dict.fromkeys(named) if key in _FURTHER and key not in figures]
    rows = _rule_rows(stored, figures, measured=bool(further))
    where = _where(stored, choice, _rule_conditions(stored, choice.templates))
    order = order_by([*keys, *_RULE_TIES])
    if one_per_itemset:
        rows = subquery(render("analysis/listing/placed", rows=rows, where=where, order=order))
        where = sql("WHERE _armine_place = 1")
    added = [*figures, *further]
    if choice.limit is None:
        return _ranked([*plain, *added], rows, where, order, None)
    chosen = _ranked(["rule_id", *added], rows, where, order, choice.limit)
    return _decoded_few(stored, chosen, plain, added, order)


def list_itemsets(stored: Stored, choice: Choice, kind: str = "frequent") -> Sql:
    """The columns of `itemsets`, and after a run with labels, `items_text`."""
    if kind not in ITEMSET_KINDS:
        raise OptionError(f"There are no {kind} itemsets. Choose {', '.join(ITEMSET_KINDS)}.")
    if kind != "frequent" and stored.layout.narrowed:
        raise ResultError(NARROWED)
    view = "itemsets" if kind == "frequent" else f"{kind}_itemsets"
    rows, columns = stored.view(view), _columns(stored, view)
    if stored.layout.labelled:
        labelled = render("analysis/listing/labelled", view=rows, itemsets=stored.table("itemsets"))
        rows, columns = subquery(labelled), [*columns, "items_text"]
    where = _where(stored, choice, _itemset_conditions(stored, choice.templates))
    order = order_by([*sort_keys(choice.sort, columns), *_ITEMSET_TIES])
    return _ranked(columns, rows, where, order, choice.limit)


def _columns(stored: Stored, view: str) -> list[str]:
    return list(stored.engine.columns(sql("SELECT * FROM {view}", view=stored.view(view))))


def _words(condition: str | None) -> list[str]:
    """The words of a condition, outside its strings."""
    return re.findall(r"\w+", re.sub(r"'[^']*'", " ", condition or "").lower())


def _rule_rows(stored: Stored, figures: Sequence[str], *, measured: bool) -> Sql:
    if not measured:
        return stored.view("significant_rules" if figures else "rules")
    if not figures:
        return stored.view("rule_measures")
    select = render(
        "analysis/listing/significant",
        rules=stored.view("rule_measures"),
        significant=stored.view("significant_rules"),
    )
    return subquery(select)


def _where(stored: Stored, choice: Choice, conditions: list[Sql]) -> Sql:
    check_patterns(stored.engine, choice.templates, stored.table("items"), "item of the results")
    if choice.where:
        conditions = [*conditions, sql("({user})", user=stored.engine.verbatim(choice.where))]
    return when(conditions, "WHERE {all}", all=joined("\nAND ", conditions))


def _rule_conditions(stored: Stored, templates: Patterns) -> list[Sql]:
    sides = {"antecedent_id": templates.antecedent, "consequent_id": templates.consequent}
    tests = [
        sql(
            "{side} NOT IN {strays}",
            side=name(side),
            strays=_holding(stored, sql("{test} IS NOT TRUE", test=matches(patterns))),
        )
        for side, patterns in sides.items()
        if patterns
    ]
    by_sides = sql(
        "rule_id IN (SELECT rule_id FROM {rules} AS rule WHERE {tests})",
        rules=stored.table("rules"),
        tests=joined(" AND ", tests),
    )
    return [by_sides] * bool(tests) + _itemset_conditions(stored, templates)


def _itemset_conditions(stored: Stored, templates: Patterns) -> list[Sql]:
    conditions = [
        sql("itemset_id IN {holding}", holding=_holding(stored, matches([pattern])))
        for pattern in templates.contains
    ]
    if templates.exclude:
        unwanted = _holding(stored, matches(templates.exclude))
        conditions.append(sql("itemset_id NOT IN {unwanted}", unwanted=unwanted))
    return conditions


def _holding(stored: Stored, test: Sql) -> Sql:
    return subquery(render("analysis/listing/holding", **stored.layout.tables, test=test))


def _ranked(columns: Sequence[str], rows: Sql, where: Sql, order: Sql, limit: int | None) -> Sql:
    return render(
        "analysis/listing/ranked",
        columns=commas(map(name, columns)),
        rows=rows,
        where=where,
        order=order,
        limit=NOTHING if limit is None else sql("LIMIT {limit}", limit=int(limit)),
    )


def _decoded_few(
    stored: Stored, chosen: Sql, plain: Sequence[str], added: Sequence[str], order: Sql
) -> Sql:
    carried = [name("rule", column) for column in added]
    return render(
        "analysis/listing/decoded_few",
        rules=stored.table("rules"),
        chosen=chosen,
        further=joined("", (sql(", {column}", column=name("chosen", key)) for key in added)),
        decoded=decoded_rules(stored.layout, sql("_armine_chosen"), carried),
        columns=commas(map(name, [*plain, *added])),
        order=order,
    )
