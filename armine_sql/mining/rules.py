"""Grow rules level-wise by the size of their consequent, and keep those that were asked for."""

from fractions import Fraction
from functools import cached_property

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.budget import Budget
from armine_sql.mining.job import Job, row_count
from armine_sql.mining.levels import Level, last_id, union
from armine_sql.mining.patterns import matches
from armine_sql.mining.rule_filter import RuleFilter
from armine_sql.templates import Sql, commas, joined, render, sql, subquery, when

# Up to this denominator, a count times it fits a BIGINT for a trillion baskets.
_NARROW_DENOMINATOR = 10**6


def find_rules(job: Job, baskets: Baskets, itemsets: Itemsets) -> Sql:
    """A SELECT of all the rules, in the columns that are stored."""
    return sql(
        "SELECT rule_id, itemset_id, antecedent_id, consequent_id, segment_id, antecedent_size,\n"
        "    consequent_size, support_count, antecedent_support_count, consequent_support_count,\n"
        "    baskets\nFROM (\n{rules}\n) AS rule",
        rules=_Growth(job, baskets, itemsets).run(),
    )


class _Growth:
    def __init__(self, job: Job, baskets: Baskets, itemsets: Itemsets) -> None:
        self.job, self.options, self.engine = job, job.options, job.engine
        self.items = itemsets.items.table
        self.levels = [lv for lv in itemsets.levels if lv.k == 1 or lv.table.rows != 0]
        self.budget = Budget(job, itemsets.segments)
        self.filter = RuleFilter(job, baskets, self.items, self.levels)
        self.left = self.options.max_rules
        self.built: list[Table] = []

    def run(self) -> Sql:
        widest = min(len(self.levels) - 1, self.options.max_consequent or len(self.levels))
        if not self.options.rules or widest == 0:
            return render("mining/rules/none")
        self.job.report("Rules")
        steps = parents = self._store(1, self._first(), is_last=widest == 1)
        kept = [self._keep(1, parents)]
        for size in range(2, widest + 1):
            if isinstance(parents, Table) and parents.rows == 0:
                break
            parents = self._store(size, self._grow(size, parents, steps), is_last=size == widest)
            kept.append(self._keep(size, parents))
        return union([sql("SELECT * FROM {rules} AS rule", rules=rules) for rules in kept])

    def _first(self) -> Sql:
        return render(
            "mining/rules/first",
            splits=union([self._splits(level) for level in self.levels[1:]]),
            itemsets=self._itemsets,
            items=self.items,
            confident=self._confident(sql("split"), sql("antecedent.support_count")),
            wanted=when(self.options.consequent, "AND {t}", t=matches(self.options.consequent)),
        )

    def _splits(self, level: Level) -> Sql:
        earlier = self.levels[: level.k - 1]
        ids = [
            sql("CAST({rows} AS BIGINT) * {splits}", rows=row_count(lv.table), splits=2**lv.k - 2)
            for lv in earlier
        ]
        return render(
            "mining/rules/splits",
            k=level.k,
            level=level.table,
            ids_before=joined(" + ", ids),
            last_id=last_id(earlier),
            splits=2**level.k - 2,
            subsets=commas(level.subsets),
            items=commas(level.items),
            places=commas(range(level.k)),
        )

    def _grow(self, size: int, parents: Sql, steps: Sql) -> Sql:
        return render(
            "mining/rules/grow",
            size=size,
            moved=size - 1,
            parents=parents,
            steps=steps,
            itemsets=self._itemsets,
            confident=self._confident(sql("parent"), sql("step.antecedent_support_count")),
        )

    def _confident(self, rule: Sql, antecedent_count: Sql) -> Sql:
        minconf: Fraction = self.options.confidence
        if not minconf:
            return sql("TRUE")
        return sql(
            "CAST({rule}.support_count AS {type}) * {below} >= CAST({count} AS {type}) * {above}",
            rule=rule,
            count=antecedent_count,
            type=sql("BIGINT" if minconf.denominator <= _NARROW_DENOMINATOR else "HUGEINT"),
            above=minconf.numerator,
            below=minconf.denominator,
        )

    def _store(self, size: int, select: Sql, *, is_last: bool) -> Sql:
        """Rules that nothing grows from, and that cannot pass the budget, need no table."""
        if self.filter.applies:
            return self.engine.build(f"confident{size}", select)
        if is_last and not self._may_overspend(size):
            return subquery(select)
        return self._build(size, select)

    def _keep(self, size: int, rules: Sql) -> Sql:
        return self._build(size, self.filter.select(rules)) if self.filter.applies else rules

    def _build_in_script(self, size: int, select: Sql) -> Table:
        """With no counts to go by, rules are stored up to just past the budget, then counted."""
        first = sql("{select}\nLIMIT {n}", select=select, n=self.options.max_rules + 1)
        self.built.append(self.engine.build(f"rules{size}", first))
        self.budget.check_rules_in_script(map(row_count, self.built))
        return self.built[-1]

    def _build(self, size: int, select: Sql) -> Table:
        if not self.engine.executes:
            return self._build_in_script(size, select)
        if self._may_overspend(size):
            self.budget.check_rules(select, self.left)
        rules = self.engine.build(f"rules{size}", select)
        self.left -= rules.rows or 0
        return rules

    def _may_overspend(self, size: int) -> bool:
        return not self.engine.executes or self.budget.most_rules(self.levels, size) > self.left

    @cached_property
    def _itemsets(self) -> Table:
        selects = [
            sql(
                "SELECT id, prefix_id, item{k} AS last_id, support_count FROM {table}",
                k=level.k,
                table=level.table,
            )
            for level in self.levels[:-1]
        ]
        return self.engine.build("sides", union(selects))
