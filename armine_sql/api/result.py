"""The result of a run: its views, and all that can be asked of it."""

import dataclasses
import os
import warnings
from collections.abc import Callable
from typing import Any, Self

from armine_sql.analysis import listing
from armine_sql.analysis.explain.explanation import Explanation
from armine_sql.analysis.explain.rule import explain
from armine_sql.analysis.match import match
from armine_sql.analysis.recommend.carts import read_carts
from armine_sql.analysis.recommend.offers import recommend
from armine_sql.analysis.summary import Summary, summarize
from armine_sql.engines.base import WORK_PREFIX
from armine_sql.errors import ArmineError, OptionError, ResultError, blaming, worded
from armine_sql.export.report.page import Report, notebook_summary, write_report
from armine_sql.export.rows import Rows, mlxtend_frame
from armine_sql.export.staging import in_memory
from armine_sql.export.target import as_path
from armine_sql.options import questions
from armine_sql.options.declare import known
from armine_sql.options.reading import SourceOptions
from armine_sql.store.stored import Stored
from armine_sql.store.views import VIEWS
from armine_sql.templates import Sql, sql


def _warn(note: str) -> None:
    warnings.warn(worded(note), stacklevel=2)


class _View:
    """Reads the view of the attribute's name, as the engine's lazy relation."""

    def __set_name__(self, owner: type, view: str) -> None:
        self.view = view

    def __get__(self, result: "Result | None", owner: type) -> Any:
        if result is None:
            return self
        stored = result.stored
        if self.view == "segments" and not stored.layout.by:
            raise ResultError("This run has no segments. Mine with --by COLUMN to get them.")
        if self.view == "significant_pairs" and stored.layout.format_version == 1:
            raise ResultError("These results are from armine-sql 0.1. Mine again to get this view.")
        return stored.engine.relation(stored.select(self.view))


class Result:
    """Each view is an attribute. Close it, or use `with`, to release a file that it opened."""

    rules = _View()
    pairs = _View()
    itemsets = _View()
    closed_itemsets = _View()
    maximal_itemsets = _View()
    generator_itemsets = _View()
    items = _View()
    rule_items = _View()
    passes = _View()
    run = _View()
    rule_measures = _View()
    measures = _View()
    significant_rules = _View()
    significant_pairs = _View()
    segments = _View()

    def __init__(self, stored: Stored) -> None:
        self.stored = stored

    def list_rules(self, **options: Any) -> Rows:
        """Rules, by leverage unless `sort` names columns, such as "lift" or "support asc, phi".

        `where` is a condition in SQL. Both take any column of `rule_measures`; those that they
        name are listed too, as is each `measure`. `limit`, `significant` and `one_per_itemset`
        list fewer, as do `antecedent`, `consequent`, `contains` and `exclude`: items or patterns.
        """
        choice = questions.RuleListing(**options)
        return Rows.of(self.stored, listing.list_rules(self.stored, choice), choice.where)

    def list_itemsets(self, kind: str = "frequent", **options: Any) -> Rows:
        """The frequent, closed, maximal or generator itemsets, by support unless sorted.

        `where`, `sort`, `limit`, `contains` and `exclude` are as in `list_rules`.
        """
        choice = questions.ItemsetListing(**options)
        return Rows.of(self.stored, listing.list_itemsets(self.stored, choice, kind), choice.where)

    def summary(self, count: int = 10) -> Summary:
        """The run's totals and notes, and its `count` best rules."""
        self.stored.check()  # a query on a table that is gone would abort the caller's transaction

        def read(stored: Stored) -> Summary:
            summary = summarize(stored, count)
            return dataclasses.replace(summary, best=Rows.of(stored, summary.best.select))

        return self.stored.from_one_run(read)

    def explain(self, rule_id: int | str, **options: Any) -> Explanation:
        """One rule, by its id or key: plain words, measures, simpler rules and example baskets.

        The `examples` come from the run's source. Give its `query` again, and its `filter` if that
        held a credential. A stored filter that does more than test a row needs `trust_sql`.
        """
        asked = questions.Explaining(**options)
        return self.stored.from_one_run(lambda stored: explain(stored, rule_id, asked))

    def recommend(
        self,
        cart: object = None,
        *,
        carts: object = None,
        on_note: Callable[[str], None] = _warn,
        **options: Any,
    ) -> Rows:
        """The `limit` next items for one `cart` of items or labels, or for each of many `carts`.

        `carts` is anything that `mine` reads, with the same keywords (`tid`, `item`, `query`, ...).
        Items are ranked by the confidence of their best rule, unless `sort` names other columns;
        `where`, `significant` and `consequent` choose among the rules as in `list_rules`. After a
        run with segments, give `segment`, or carts that have its column. `categories` also offers
        the ancestors of a taxonomy. `on_note` hears of items that no rule can use.
        """
        own, reading = known(questions.Offering, options), known(SourceOptions, options)
        for key in options.keys() - {*own, *reading}:
            raise OptionError(f"There is no option {key}. See help(result.recommend).")
        offering = questions.Offering(**own)

        def offers(stored: Stored) -> Sql:
            asked = read_carts(stored, cart, carts, reading, offering.segment, on_note)
            return recommend(stored, asked, offering, on_note)

        with blaming(where=offering.where, query=reading.get("query")):
            return self._worked_out(offers, offering.where)

    def match(
        self,
        baskets: object = None,
        *,
        on_note: Callable[[str], None] = _warn,
        **options: Any,
    ) -> Rows:
        """A row (tid, rule_id, holds) for each of the `baskets` that has a rule's left side.

        With `summary`, each rule's support, confidence and lift on them, beside the mined ones.
        `baskets` is anything that `mine` reads, with the same keywords, `filter` and `max_basket`.
        The keywords of `list_rules` choose the rules, and `segment` is as in `recommend`.
        """
        parts = (SourceOptions, questions.Matching, questions.RuleListing)
        reading, own, choosing = (known(part, options) for part in parts)
        for key in options.keys() - {*reading, *own, *choosing}:
            raise OptionError(f"There is no option {key}. See help(result.match).")
        asked, choice = questions.Matching(**own), questions.RuleListing(**choosing)
        typed = {key: options.get(key) for key in ("where", "query", "filter")}
        with blaming(**typed):
            source = SourceOptions(**reading)
            return self._worked_out(lambda run: match(run, baskets, source, asked, choice, on_note))

    def _worked_out(self, work: Callable[[Stored], Sql], where: str | None = None) -> Rows:
        """An answer that reads work tables is copied, since they end with the workspace."""

        def read(stored: Stored) -> Rows:
            with stored.engine.workspace():
                select = work(stored)
                if WORK_PREFIX not in select.text:
                    return Rows.of(stored, select, where)
                memory, table = in_memory(stored.engine, select)
                return Rows(memory, sql("SELECT * FROM {table}", table=table))

        return self.stored.from_one_run(read)

    def export(
        self, path: str | os.PathLike[str], view: str = "rules", *, replace: bool = False
    ) -> int:
        """Write a view to a .csv, .json, .jsonl, .parquet or .xlsx file, and count its rows."""
        stored = self.stored
        views = sorted(stored.engine.objects(stored.schema).keys() & VIEWS)
        if view not in views:
            raise OptionError(f"This run has no view {view!r}. Choose from {', '.join(views)}.")
        return Rows.of(stored, stored.select(view)).export(path, replace=replace)

    def report(
        self, path: str | os.PathLike[str], *, replace: bool = False, **options: Any
    ) -> Report:
        """Write the findings and the rules as one offline HTML page, headed by `title`.

        The page holds the best `limit` rules that meet `where`, a condition on `rule_measures`.
        Only with `replace` may it overwrite a file that is not an earlier report.
        """
        return write_report(
            self.stored, as_path(path), questions.Reporting(**options), replace=replace
        )

    def to_mlxtend(self, view: str = "rules", *, labels: bool = True) -> Any:
        """A pandas frame like that of mlxtend's association_rules, or for "itemsets", apriori.

        After a run with `label`, it holds the items' labels, unless `labels` is false.
        """
        return self.stored.from_one_run(lambda stored: mlxtend_frame(stored, view, labels=labels))

    def close(self) -> None:
        """Release any file or connection that was opened for this result."""
        self.stored.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        try:
            about = self.summary(0).headline
        except ArmineError as error:  # debuggers also ask a result that has been closed
            about = str(error)
        return f"<Result in the schema {self.stored.schema}: {about}>"

    def _repr_html_(self) -> str | None:
        try:
            return notebook_summary(self.summary(), self.stored.layout.by)
        except ArmineError:
            return None  # the notebook shows `repr` instead
