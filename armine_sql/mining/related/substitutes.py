"""Substitutes: the items of one group that meet less often than they should, or never."""

from math import log

from armine_sql.engines.base import Table
from armine_sql.mining.related.groups import Shop

# The chance that a search of unrelated items finds any pair.
ALPHA = 0.05


def find_substitutes(shop: Shop, members: Table) -> Table:
    """Rows of (code1, code2, baskets, expected, p_value, shared_customers)."""
    job = shop.job
    holes: dict[str, object] = {
        "bought": shop.bought,
        "members": members,
        "sizes": shop.baskets.sizes,
    }
    [searched] = job.numbers(job.render("related/substitutes#searched", **holes)) or [0]
    # Two items that never meet have a p-value of exp(-expected), and no pair has a lower one.
    holes["least"] = log(max(1, searched) / ALPHA)
    holes["has_customers"] = bool(job.options.customer)
    for step in ("weighted", "testable", "expected", "tested", "found"):
        holes[step] = table = job.build(step, job.render(f"related/substitutes#{step}", **holes))
    return table
