"""--antecedent, --contains and --across: tests that a rule must pass to be kept.

A rule that fails one may still grow into a rule that passes, so they do not prune.
"""

from functools import cached_property

from armine_sql.engines.base import Table
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.job import Job
from armine_sql.mining.levels import members
from armine_sql.mining.patterns import matches
from armine_sql.templates import Sql, joined, render, sql, subquery


class RuleFilter:
    def __init__(self, job: Job, baskets: Baskets, items: Table, itemsets: Sql) -> None:
        self.options, self.engine = job.options, job.engine
        self.baskets, self.items, self.itemsets = baskets, items, itemsets

    @property
    def applies(self) -> bool:
        return bool(self.options.antecedent or self.options.contains or self.options.across)

    def select(self, rules: Sql) -> Sql:
        tests = joined("\n    AND ", self._templates + self._across(rules))
        return sql("SELECT * FROM {rules} AS rule WHERE {tests}", rules=rules, tests=tests)

    @cached_property
    def _templates(self) -> list[Sql]:
        tests = [
            sql("itemset_id IN {ids}", ids=self._holding(f"contains{n}", matches([pattern])))
            for n, pattern in enumerate(self.options.contains, 1)
        ]
        if self.options.antecedent:
            stranger = sql("NOT {test}", test=matches(self.options.antecedent))
            ids = self._holding("other_antecedents", stranger)
            tests.append(sql("antecedent_id NOT IN {ids}", ids=ids))
        return tests

    def _holding(self, step: str, test: Sql) -> Sql:
        select = sql(
            "SELECT DISTINCT id FROM {members} AS member\n"
            "WHERE item_id IN (SELECT item_id FROM {items} WHERE {test})",
            members=members(self.itemsets),
            items=self.items,
            test=test,
        )
        return sql("(SELECT id FROM {table})", table=self.engine.build(step, select))

    def _across(self, rules: Sql) -> list[Sql]:
        if not self.options.across:
            return []
        shared = render("mining/rules/across", rules=rules, attributes=self._attributes)
        return [sql("rule_id NOT IN {shared}", shared=subquery(shared))]

    @cached_property
    def _attributes(self) -> Table:
        lines = self.baskets.extended_lines
        select = render(
            "mining/rules/attributes",
            lines=lines.rows,
            segment=lines.segment,
            has_tid=lines.has_tid,
            items=self.items,
            same_item=lines.same_item,
            members=members(self.itemsets),
        )
        return self.engine.build("attributes", select)
