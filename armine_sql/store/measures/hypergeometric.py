"""The exact tails of a rule's contingency table: Fisher's p and the measures akin to it."""

from armine_sql.templates import Sql, render, sql

_TAIL = "store/measures/tail_ratio"
_PROBABILITY = "store/measures/log_probability"


def with_tails(tables: Sql) -> Sql:
    """Add fisher_p, hyper_confidence and percentile_99 to rows that hold the formulas' terms."""
    return render(
        "store/measures/hypergeometric",
        tables=tables,
        log_f11=render(_PROBABILITY, k=sql("f11")),
        beyond_f11=render(
            _TAIL, a=sql("rising1"), b=sql("falling1"), c=sql("falling2"), d=sql("rising2")
        ),
        log_guess=render(_PROBABILITY, k=sql("guess")),
        beyond_guess=render(
            _TAIL,
            a=sql("guess"),
            b=sql("(f1x - guess)"),
            c=sql("(fx1 - guess)"),
            d=sql("(f0x - fx1 + guess)"),
        ),
    )
