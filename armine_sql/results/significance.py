"""Which rules are more than simpler rules, basket sizes and chance would give (after Webb)."""

from armine_sql.results.lattice import Lattice
from armine_sql.results.measures import expression
from armine_sql.templates import Sql, joined, render, sql

# The most that the chance may be of any significant rule among unrelated items.
LEVEL = sql("5e-2")


def significant(lattice: Lattice, rules: Sql) -> Sql:
    """The rule_id, adjusted_lift and p_value of the significant ones among these stored rules."""
    first = lattice.drop(sql("candidates"), sql("side.item_ids[1]"))
    following = lattice.generalize(sql("tests"), sql("rule.item_ids[round]"))
    return lattice.render(
        "significant",
        rules=rules,
        shapes=lattice.render("shapes"),
        lift=expression("lift"),
        first_comparison=lattice.render("comparison", steps=first),
        next_comparisons=lattice.render("comparison", steps=following),
        log_tail=log_tail(),
        level=LEVEL,
    )


def log_tail() -> Sql:
    """An upper bound on ln of Fisher's p, for a table (a, b, c, d) in which ad exceeds bc."""
    cells = a, b, c, d = sql("a"), sql("b"), sql("c"), sql("d")
    return render(
        "results/measures/log_tail",
        margins=joined(" + ", (_u_ln_u(*pair) for pair in ((a, b), (c, d), (a, c), (b, d)))),
        cells=joined(" - ", (_u_ln_u(*cells), *map(_u_ln_u, cells))),
        inverses=joined(" + ", (sql("1e0 / ({n} + 5e-1)", n=cell) for cell in cells)),
    )


def _u_ln_u(*addends: Sql) -> Sql:
    return sql("({n} + 5e-1) * ln({n} + 5e-1)", n=joined(" + ", addends))
