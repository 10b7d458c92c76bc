"""related(): a list for each item of what is bought with it, and of what replaces it."""

import os
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from armine_sql.api.databases import PathLike, publishing
from armine_sql.credentials import masked
from armine_sql.engines.base import Engine, Listener
from armine_sql.errors import OptionError, ResultError
from armine_sql.export.rows import Rows
from armine_sql.mining.job import Job
from armine_sql.mining.prepare.baskets import prepare
from armine_sql.mining.related.groups import Shop, find_groups
from armine_sql.mining.related.holdout import Holdout, judge
from armine_sql.mining.related.substitutes import find_substitutes
from armine_sql.mining.related.together import OWN_BASIS, Together
from armine_sql.options.mining import Options
from armine_sql.options.related import Relating
from armine_sql.plurals import counted
from armine_sql.sources.customers import with_customer
from armine_sql.sources.inputs import open_inputs
from armine_sql.sources.items import Levels
from armine_sql.sources.returns import returns_warning
from armine_sql.sources.source import find_name
from armine_sql.store.publishing import with_tables
from armine_sql.store.related import claim_related, published_views
from armine_sql.templates import render


@dataclass(frozen=True)
class Outcome:
    """`holdout` is set if it was asked for."""

    headline: str
    notes: tuple[str, ...]
    holdout: Holdout | None


@dataclass(frozen=True, repr=False)
class Related(Outcome):
    """The views are lazy relations. Close it, or use `with`, to release a file that it opened."""

    engine: Engine
    schema: str

    @property
    def together(self) -> Any:
        return self.rows("together").relation

    @property
    def substitutes(self) -> Any:
        return self.rows("substitutes").relation

    def rows(self, view: str = "together") -> Rows:
        """A view in order, to fetch, to export or to make a frame of."""
        views = published_views(self.engine, self.schema)
        if view == "substitutes" and view not in views:
            raise ResultError("Substitutes are found within groups. Give --within COLUMN.")
        if view not in views:
            raise OptionError(f"There is no view {view!r}. Choose together or substitutes.")
        return Rows(self.engine, views[view])

    def export(
        self, path: str | os.PathLike[str], view: str = "together", *, replace: bool = False
    ) -> int:
        """Write a view to a .csv, .json, .jsonl, .parquet or .xlsx file, and count its rows."""
        return self.rows(view).export(path, replace=replace)

    def close(self) -> None:
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Related in the schema {self.schema}: {self.headline}>"


def related(
    con: object,
    source: object = None,
    *,
    save: PathLike | None = None,
    show_sql: bool | Listener = False,
    **options: Any,
) -> Related:
    """Publish each item's `per_item` best partners as `together`, in the schema `into`.

    `con`, `source`, `save` and the keywords for reading are those of `mine`, as are `items`,
    `label`, `filter`, `max_basket`, `exclude` and `customer`. A rare item borrows from its group
    under `within` or `levels`. `within` also gives `substitutes`, and `holdout` judges the lists.
    """
    asked, parsed = Relating.from_keywords(options)
    work = partial(_find_and_publish, asked=asked, options=parsed)
    engine, outcome = publishing(con, source, save, show_sql, parsed, work)
    return Related(**vars(outcome), engine=engine, schema=asked.into)


def _find_and_publish(engine: Engine, source: object, asked: Relating, options: Options) -> Outcome:
    engine.limit_resources(options.mining.memory_limit, options.mining.threads)
    lines, levels = open_inputs(engine, source, options)
    within = asked.within and lines.column(asked.within)
    job = Job(engine, options.mining, notes=list(lines.notes))
    if within or asked.holdout:  # nothing else depends on the customer
        job.options, about_customer = with_customer(engine, lines, job.options)
        job.notes += about_customer
    else:
        job.options = replace(job.options, customer=None)
    job.notes += returns_warning(engine, lines, job.options)
    has_customers = bool(job.options.customer)
    claimed = claim_related(engine, asked.into, substitutes=bool(within), customers=has_customers)

    with engine.unordered():
        shop = Shop(job, prepare(job, lines, None))
        groups = find_groups(shop, within, levels if isinstance(levels, Levels) else None)
        lists = Together(shop, asked.per_item).find(groups)
        holes = {"codes": shop.baskets.codes.table, "has_customers": has_customers}
        found = {"together": lists}
        if within:
            found["substitutes"] = find_substitutes(shop, groups[str(find_name(within, groups))])
        holdout = judge(engine, shop, groups, asked.per_item) if asked.holdout else None
        totals = {"lists": lists, "most": asked.per_item, "sizes": shop.baskets.sizes}
        headline = _headline(*job.numbers(render("store/related#totals", **holes, **totals)) or ())
    if within:
        headline += f" Found {counted(found['substitutes'].rows, 'pair')} of substitutes."
    tables = {
        view: render(f"store/related#{view}", found=rows, bases=[OWN_BASIS, *groups], **holes)
        for view, rows in found.items()
    }
    engine.publish(with_tables(claimed, tables))
    return Outcome(headline, tuple(map(masked, job.notes)), holdout)


def _headline(items: int, listed: int, full: int, borrowing: int, baskets: int) -> str:
    sold = f"Of {counted(items, 'item')} in {counted(baskets, 'basket')}"
    borrowed = f"; {borrowing:,} borrow from their group" if borrowing else ""
    return f"{sold}, {listed:,} have a list, and {full:,} a full one{borrowed}."
