"""The SELECTs behind the views `rule_measures`, `measures` and `significant_rules`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from armine_sql.store.format import Layout
from armine_sql.store.measures.catalogue import BASIC, MEASURES, SHORTHANDS, Measure, Property
from armine_sql.store.measures.expressions import COUNTS, DOUBLES, Scope
from armine_sql.store.measures.formulas import Term
from armine_sql.store.measures.hypergeometric import with_tails
from armine_sql.store.measures.improvement import redundant, with_improvement
from armine_sql.store.measures.lattice import fill
from armine_sql.store.measures.significance import with_significance
from armine_sql.templates import Sql, commas, joined, literal, render, sql, subquery

# Makes the `rules` view, with more columns, of a relation that has the stored rules' columns.
Decoder = Callable[[Layout, Sql, Sequence[Sql]], Sql]

_CELLS = ("f11", "f10", "f01", "f00")
_FURTHER = tuple(key for key, measure in MEASURES.items() if measure not in BASIC)
# What the inner SELECTs compute for the formulas to use, so that each is bound only once.
_COUNT_COLUMNS = {word: Term(word, count.positive) for word, count in COUNTS.items()}
_INNER_COLUMNS = {
    **_COUNT_COLUMNS,
    **{word: Term(word) for word in SHORTHANDS},
    **{word: Term(word) for word in ("fisher_p", "hyper_confidence", "percentile_99")},
    **{word: Term(word) for word in ("improvement", "least_f11")},
    **{word: Term(word, positive=True) for word in ("simpler_confidence", "size_lift")},
}


def rule_measures(layout: Layout, decode: Decoder) -> Sql:
    return decode(layout, subquery(measured(layout)), _of_rule(*_CELLS, *_FURTHER, "redundant"))


@cache
def measures() -> Sql:
    rows = joined(",\n    ", map(_row, MEASURES.values()))
    return render("store/measures/catalogue", rows=rows)


def significant_rules(layout: Layout, decode: Decoder) -> Sql:
    rules = with_significance(layout, layout.stored("rules"))
    return decode(layout, rules, _of_rule("adjusted_lift", "p_value"))


def measured(layout: Layout) -> Sql:
    """The stored rules, each with its contingency table and the measures that `rules` lacks."""
    shorthands = {word: Scope(_COUNT_COLUMNS).term(word) for word in SHORTHANDS}
    tables = fill(
        layout,
        "tables",
        rules=with_improvement(layout),
        shapes=fill(layout, "shapes"),
        doubles=_aliased(DOUBLES),
        shorthands=_aliased(shorthands),
    )
    return fill(
        layout,
        "measured",
        tables=with_tails(tables),
        columns=_columns(),
        redundant=redundant(layout),
    )


@cache
def _columns() -> Sql:
    cells = {cell: COUNTS[cell] for cell in _CELLS}
    return _aliased(cells | {key: Scope(_INNER_COLUMNS).term(key) for key in _FURTHER})


def _aliased(terms: Mapping[str, Term]) -> Sql:
    return joined(",\n    ", (Sql(f"{term.text} AS {key}") for key, term in terms.items()))


def _of_rule(*columns: str) -> list[Sql]:
    return [Sql(f"rule.{column} AS {column}") for column in columns]


def _row(measure: Measure) -> Sql:
    flags = (flag in measure.properties for flag in Property)
    values = (measure.name, measure.formula, measure.range, *flags)
    return sql("({values})", values=commas(map(literal, values)))
