"""The catalogue of measures, each one formula over a rule's contingency table."""

from functools import cache

from armine_sql.results.formulas import Term, Translator
from armine_sql.templates import Sql

FORMULAS = {
    "support": "f11 / N",
    "confidence": "f11 / f1x",
    "lift": "f11 * N / (f1x * fx1)",
    "leverage": "(f11 * N - f1x * fx1) / (N * N)",
    "conviction": "f1x * fx0 / (N * f10)",
}

_COUNTS = {
    "f11": Term("CAST(support_count AS DOUBLE)", positive=True),
    "f1x": Term("CAST(antecedent_support_count AS DOUBLE)", positive=True),
    "fx1": Term("CAST(consequent_support_count AS DOUBLE)", positive=True),
    "N": Term("CAST(baskets AS DOUBLE)", positive=True),
    "f10": Term("CAST(antecedent_support_count - support_count AS DOUBLE)"),
    "fx0": Term("CAST(baskets - consequent_support_count AS DOUBLE)"),
}


@cache
def expression(name: str) -> Sql:
    """A measure's SQL over support_count, the two sides' support counts and baskets."""
    return Translator(_COUNTS.__getitem__, unbounded=True).translate(FORMULAS[name])
