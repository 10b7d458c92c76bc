"""The SQL of the measures in the catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import inf

from armine_sql.store.measures.catalogue import CELLS, FURTHER, MEASURES, SHORTHANDS
from armine_sql.store.measures.formulas import Term, Translator
from armine_sql.templates import Sql

# The contingency table, from a stored rule's columns. Integers are subtracted, which is exact.
COUNTS = {
    "f11": Term("support_count", positive=True),
    "f10": Term("antecedent_support_count - support_count"),
    "f01": Term("consequent_support_count - support_count"),
    "f00": Term("baskets - antecedent_support_count - consequent_support_count + support_count"),
    "f1x": Term("antecedent_support_count", positive=True),
    "f0x": Term("baskets - antecedent_support_count"),
    "fx1": Term("consequent_support_count", positive=True),
    "fx0": Term("baskets - consequent_support_count"),
    "N": Term("baskets", positive=True),
}
# Products are taken in doubles, where they cannot overflow.
DOUBLES = {
    word: Term(f"CAST({count.text} AS DOUBLE)", count.positive) for word, count in COUNTS.items()
}
# The further columns that measured.sql computes for the formulas to use.
_INNER = {
    **{word: Term(word) for word in ("fisher_p", "hyper_confidence", "percentile_99")},
    **{word: Term(word) for word in ("improvement", "least_f11", *SHORTHANDS)},
    **{word: Term(word, positive=True) for word in ("simpler_confidence", "size_lift")},
}


@dataclass(frozen=True)
class Scope:
    """The names whose SQL is at hand. Any other is written out from its formula."""

    given: Mapping[str, Term]

    def term(self, name: str) -> Term:
        if name in self.given:
            return self.given[name]
        if name in SHORTHANDS:
            return Translator(self.term).translate(SHORTHANDS[name])
        measure = MEASURES[name]
        return Translator(self.term, unbounded=measure.high == inf).translate(measure.formula)


@cache
def expression(name: str) -> Sql:
    """A closed-form measure, over support_count, each side's support count and baskets."""
    return Sql(Scope(DOUBLES).term(name).operand())


@cache
def terms() -> dict[str, dict[str, Term]]:
    """The columns of each layer of measured.sql. A layer uses the names of those before it."""
    counts = {word: Term(word, count.positive) for word, count in COUNTS.items()}
    further = {key: Scope(counts | _INNER).term(key) for key in FURTHER}
    return {
        "counts": DOUBLES,
        "shorthands": {word: Scope(counts).term(word) for word in SHORTHANDS},
        "measures": {cell: COUNTS[cell] for cell in CELLS} | further,
    }
