"""Which rules are more than simpler rules, basket sizes and chance would give (after Webb)."""

from armine_sql.store.format import Layout
from armine_sql.store.measures.expressions import expression
from armine_sql.store.measures.lattice import claims, comparisons, fill
from armine_sql.templates import Sql, joined, render, sql, subquery, when

# The chance, at most, that unrelated items give any significant rule.
LEVEL = sql("5e-2")


def with_significance(layout: Layout, rules: Sql) -> Sql:
    """The significant ones among these stored rules, with `adjusted_lift` and `p_value`."""
    longer_side = sql(
        "CASE WHEN consequent_size > antecedent_size THEN consequent_id ELSE antecedent_id END"
    )
    first = claims(layout, sql("candidates"), longer_side)
    passing = sql("SELECT * FROM tests WHERE log_p <= ln({level})", level=LEVEL)
    changes = ("drops", "replacements") if layout.taxonomy else ("drops",)
    # Spark allows no window in a recursion, so there a failure ends only its own branch.
    windows = layout.dialect != "spark"
    select = fill(
        layout,
        "significant",
        tested=rules,
        shapes=fill(layout, "shapes"),
        lift=expression("lift"),
        first_comparison=comparisons(layout, first, sql("item_ids[1]"), "drops"),
        claims=claims(layout, sql("screened"), sql("side_id")),
        next_comparisons=comparisons(layout, passing, sql("item_ids[round]"), *changes),
        log_tail=log_tail(),
        worst=when(windows, "max"),
        of_rule=when(windows, "OVER (PARTITION BY rule_id)"),
        level=LEVEL,
    )
    return subquery(select)


def log_tail() -> Sql:
    """An upper bound on ln of Fisher's p, for a table (a, b, c, d) in which ad exceeds bc."""
    cells = a, b, c, d = sql("a"), sql("b"), sql("c"), sql("d")
    return render(
        "store/measures/log_tail",
        margins=joined(" + ", (_u_ln_u(*pair) for pair in ((a, b), (c, d), (a, c), (b, d)))),
        cells=joined(" - ", (_u_ln_u(*cells), *map(_u_ln_u, cells))),
        inverses=joined(" + ", (sql("1e0 / ({n} + 5e-1)", n=cell) for cell in cells)),
    )


def _u_ln_u(*addends: Sql) -> Sql:
    return sql("({n} + 5e-1) * ln({n} + 5e-1)", n=joined(" + ", addends))
