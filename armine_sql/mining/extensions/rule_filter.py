"""--antecedent, --contains and --across: tests that a rule must pass to be kept.

A rule that fails one may still grow into a rule that passes, so they do not prune.
"""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql, sql


class RuleFilter:
    def __init__(self, job: Job, baskets: Baskets, itemsets: Itemsets) -> None:
        def build(step: str, **holes: object) -> Table:
            holes |= {"itemsets": itemsets.rows, "items": itemsets.items.table}
            return job.build(step, job.render(f"extensions/rule_filter#{step}", **holes))

        self.job, options = job, job.options
        stranger = sql("NOT {test}", test=matches(options.antecedent))
        self.tables = {
            "contains": [build("holding", test=matches([one])) for one in options.contains],
            "other_antecedents": options.antecedent and build("holding", test=stranger),
            "attributes": options.across and build("attributes", lines=baskets.extended_lines),
        }
        self.applies = any(self.tables.values())

    def select(self, rules: Sql) -> Sql:
        return self.job.render("extensions/rule_filter#wanted", rules=rules, **self.tables)
