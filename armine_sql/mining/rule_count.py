"""Count the rules before any is stored, and stop as soon as there are too many."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.budget import Budget
from armine_sql.mining.job import Job
from armine_sql.mining.levels import as_itemsets
from armine_sql.mining.moves import Moves

FIRST_ITEMSETS = 20_000
# Each piece of the itemsets is sized by the one before it, to store about so many rows at once.
ROWS_A_PIECE = 3_000_000
_MOST_GROWTH = 4


def check_rule_count(job: Job, budget: Budget, itemsets: Itemsets, moves: Moves) -> None:
    """The longest itemsets have the most rules, so they go first."""
    levels = itemsets.found
    singles, *longer = (level.table.rows or 0 for level in levels)
    ids, found = range(singles + 1, singles + sum(longer) + 1), 0
    chosen = moves.ceilings.rows if moves.ceilings else len(ids)
    size = FIRST_ITEMSETS * len(ids) // (chosen or 1)
    holes = {"antecedents": as_itemsets(levels[:-1]), "widest": moves.widest}
    while ids:
        piece, ids = ids[-size:], ids[:-size]
        ordered = job.build("moves", job.render("rule_count#moves", moves=moves.select(piece)))
        parents: Table | None = None
        most_rows, growing = ordered.rows or 1, ordered.rows
        while growing:
            limit = job.options.max_rules - found + 1
            select = job.render(
                "rule_count#round", parents=parents, moves=ordered, limit=limit, **holes
            )
            outdated, parents = parents, job.build("counted_rules", select)
            rules, growing = job.numbers(job.render("rule_count#totals", round=parents)) or (0, 0)
            found, most_rows = found + rules, max(most_rows, parents.rows or 0)
            budget.check_rule_count(found, parents)
            job.drop([outdated] if outdated else [])
        job.drop([ordered, parents] if parents else [ordered])
        size = max(1, min(size * _MOST_GROWTH, size * ROWS_A_PIECE // most_rows))
