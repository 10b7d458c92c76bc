"""List, summarize and export a run's results."""

import dataclasses
import os
from collections.abc import Sequence
from typing import Any

from armine_sql.analysis import listing
from armine_sql.analysis.ordering import texts
from armine_sql.analysis.summary import Summary, summarize
from armine_sql.api.result.views import Views
from armine_sql.errors import OptionError
from armine_sql.export.mlxtend import mlxtend_frame
from armine_sql.export.rows import Rows
from armine_sql.options.patterns import Patterns
from armine_sql.store.views import VIEWS


class Listing(Views):
    def list_rules(
        self,
        *,
        where: str | None = None,
        sort: str | Sequence[str] | None = None,
        limit: int | None = None,
        significant: bool = False,
        one_per_itemset: bool = False,
        measure: str | Sequence[str] = (),
        antecedent: Any = (),
        consequent: Any = (),
        contains: Any = (),
        exclude: Any = (),
    ) -> Rows:
        """Rules, by leverage unless `sort` names columns, such as "lift" or "support asc, phi".

        `where` is a condition in SQL. Both take any column of `rule_measures`; those that they
        name are listed too, as is each `measure`. The last four are items or patterns with *.
        """
        patterns = Patterns(antecedent, consequent, contains, exclude)
        select = listing.list_rules(
            self.stored,
            listing.Choice(patterns, where, sort, limit),
            significant=significant,
            one_per_itemset=one_per_itemset,
            measures=texts(measure),
        )
        return Rows.of(self.stored, select, where)

    def list_itemsets(
        self,
        kind: str = "frequent",
        *,
        where: str | None = None,
        sort: str | Sequence[str] | None = None,
        limit: int | None = None,
        contains: Any = (),
        exclude: Any = (),
    ) -> Rows:
        """The frequent, closed, maximal or generator itemsets, by support unless sorted."""
        choice = listing.Choice(Patterns(contains=contains, exclude=exclude), where, sort, limit)
        return Rows.of(self.stored, listing.list_itemsets(self.stored, choice, kind), where)

    def summary(self, count: int = 10) -> Summary:
        """The run's totals and notes, and its `count` best rules."""
        summary = summarize(self.stored, count)
        return dataclasses.replace(summary, best=Rows.of(self.stored, summary.best.select))

    def export(
        self, path: str | os.PathLike[str], view: str = "rules", *, replace: bool = False
    ) -> int:
        """Write a view to a .csv, .json, .jsonl, .parquet or .xlsx file, and count its rows."""
        stored = self.stored
        views = sorted(stored.engine.objects(stored.schema).keys() & VIEWS)
        if view not in views:
            raise OptionError(f"This run has no view {view!r}. Choose from {', '.join(views)}.")
        return Rows.of(stored, stored.select(view)).export(path, replace=replace)

    def to_mlxtend(self, view: str = "rules") -> Any:
        """A pandas frame like that of mlxtend's association_rules, or for "itemsets", apriori."""
        return mlxtend_frame(self.stored, view)
