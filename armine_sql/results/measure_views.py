"""The SELECTs behind the views `rule_measures`, `measures` and `significant_rules`."""

from collections.abc import Mapping
from functools import cache

from armine_sql.results.catalogue import BASIC, MEASURES, SHORTHANDS, Measure, Property
from armine_sql.results.formulas import Term
from armine_sql.results.hypergeometric import with_tails
from armine_sql.results.improvement import redundant, with_improvement
from armine_sql.results.lattice import Lattice
from armine_sql.results.measures import COUNTS, DOUBLES, Scope
from armine_sql.templates import Sql, commas, joined, literal, render, sql

CELLS = ("f11", "f10", "f01", "f00")
# What the inner SELECTs compute for the formulas to use, so that each is bound only once.
_TABLE_COLUMNS = {word: Term(word, count.positive) for word, count in COUNTS.items()}
_INNER_COLUMNS = {
    **_TABLE_COLUMNS,
    **{word: Term(word) for word in SHORTHANDS},
    **{word: Term(word) for word in ("fisher_p", "hyper_confidence", "percentile_99")},
    **{word: Term(word) for word in ("improvement", "least_f11")},
    **{word: Term(word, positive=True) for word in ("simpler_confidence", "size_lift")},
}


@cache
def measures() -> Sql:
    """The catalogue, as rows."""
    return render(
        "results/measures/catalogue", rows=joined(",\n    ", map(_row, MEASURES.values()))
    )


def measured(lattice: Lattice) -> Sql:
    """The stored rules, each with its contingency table and its measures."""
    shorthands = {word: Scope(_TABLE_COLUMNS).term(word) for word in SHORTHANDS}
    tables = lattice.render(
        "tables",
        rules=with_improvement(lattice),
        shapes=lattice.render("shapes"),
        doubles=_aliased(DOUBLES),
        shorthands=_aliased(shorthands),
    )
    return lattice.render(
        "measured", tables=with_tails(tables), columns=_columns(), redundant=redundant(lattice)
    )


@cache
def _columns() -> Sql:
    scope = Scope(_INNER_COLUMNS)
    further = {key: scope.term(key) for key, measure in MEASURES.items() if measure not in BASIC}
    return _aliased({cell: COUNTS[cell] for cell in CELLS} | further)


def _aliased(terms: Mapping[str, Term]) -> Sql:
    return joined(",\n    ", (Sql(f"{term.text} AS {key}") for key, term in terms.items()))


def _row(measure: Measure) -> Sql:
    flags = (flag in measure.properties for flag in Property)
    values = (measure.name, measure.formula, measure.range, *flags)
    return sql("({values})", values=commas(map(literal, values)))
