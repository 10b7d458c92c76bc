"""ap-genrules: grow each itemset's rules by moving its items from left to right, a move a round."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.budget import Budget
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import as_itemsets
from armine_sql.mining.moves import Moves
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.mining.rule_count import check_rule_count
from armine_sql.templates import Hole, Sql, subquery


def find_rules(
    job: Job, baskets: Baskets, itemsets: Itemsets, ceilings: Table | None = None
) -> Sql:
    """A SELECT of all the rules, in the columns that are stored. `Moves` explains `ceilings`."""
    parts = []
    if job.options.widest(len(itemsets.found)):
        job.start("Rules")
        parts = _Growth(job, itemsets, Moves(job, baskets, itemsets, ceilings)).rounds()
    return job.render("rules#stored", parts=parts)


class _Growth:
    def __init__(self, job: Job, itemsets: Itemsets, moves: Moves) -> None:
        self.job, self.levels, self.moves = job, itemsets.found, moves
        self.budget = Budget(job, itemsets.items)
        self.spent: Hole = 0
        most = self.budget.most_rules(self.levels)
        # If every rule is kept, the levels have told their number.
        self.is_within_budget = self.budget.keeps_every_rule or (
            isinstance(most, int) and most <= job.options.max_rules
        )
        if isinstance(most, int) and not self.is_within_budget and moves.widest > 1:
            check_rule_count(job, self.budget, itemsets, moves)
            self.is_within_budget = True

    def rounds(self) -> list[Sql]:
        """The rules of one move, then of two, and so on."""
        moves = parents = self._store(1, self.moves.select())
        rounds = [moves]
        for made in range(2, self.moves.widest + 1):
            if isinstance(parents, Table) and parents.rows == 0:
                break
            parents = self._store(made, self._grow(made, parents, moves))
            rounds.append(parents)
        return rounds

    def _grow(self, made: int, parents: Sql, moves: Sql) -> Sql:
        widest = self.moves.widest if self.moves.units else made
        return self.job.render(
            "rules#grow",
            made=made,
            parents=parents,
            moves=moves,
            antecedents=as_itemsets(self.levels[:-made]),
            consequents=as_itemsets(self.levels[made - 1 : widest]),
        )

    def _store(self, made: int, select: Sql) -> Sql:
        """Rules that nothing grows from, and that cannot pass the budget, need no table."""
        if not self.is_within_budget:
            self.budget.check_rules(self.spent, select)
        elif made == self.moves.widest:
            return subquery(select)
        rules = self.job.build(f"rules{made}", select)
        self.spent = total([(self.spent, 1), (row_count(rules), 1)])
        return rules
