"""An answer that can also be written out, or made a data frame."""

import json
import os
import shutil
from collections import Counter
from decimal import Decimal
from typing import Any, BinaryIO

from armine_sql.analysis.answers import Answer
from armine_sql.analysis.listing import check_counted
from armine_sql.errors import OptionError, library
from armine_sql.export.columns import columns_of, converted
from armine_sql.export.earlier import check_export
from armine_sql.export.staging import in_duckdb
from armine_sql.export.target import as_path, replacing
from armine_sql.export.writers import WRITERS, write_csv
from armine_sql.scratch import scratch_folder
from armine_sql.store.format import VALUE_COLUMNS
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql

_MLXTEND_SETS = {"rules": ("antecedents", "consequents"), "itemsets": ("itemsets",)}


class Rows(Answer):
    def df(self) -> Any:
        """A pandas frame. Items that a double would round are Python's own numbers."""
        pandas = library("pandas", "pandas")
        with self._reading(), in_duckdb(self.engine, self.select) as (engine, select):
            columns = columns_of(engine, select)
            exact = [one for one in columns if one.is_long and one.name not in VALUE_COLUMNS]
            select = converted(select, columns, "some_as_text", chosen=exact)
            with engine.translated_errors(select):
                frame = engine.relation(select).df()
        for column in exact:
            texts = frame[column.name].fillna("null")
            numbers = [json.loads(text, parse_float=Decimal) for text in texts]
            frame[column.name] = pandas.Series(numbers, dtype=object)
        return frame

    def to_mlxtend(self, *, labels: bool = True) -> Any:
        """A listing of rules or itemsets, in its order, as `Result.to_mlxtend` gives them all."""
        view = {"rule_id": "rules", "itemset_id": "itemsets"}.get(self.columns[0])
        if not (self.stored and view):
            raise OptionError("mlxtend has layouts only for listings of rules and of itemsets.")
        if view == "itemsets":
            with self._reading():
                return mlxtend_frame(self.stored, view, labels=labels, listing=self.select)
        ids = [row[0] for row in self.fetchall()]
        frame = mlxtend_frame(self.stored, view, labels=labels, listing=self.select)
        return frame.set_axis(sorted(ids)).loc[ids].reset_index(drop=True)

    def export(self, path: str | os.PathLike[str], *, replace: bool = False) -> int:
        """Write a whole file or none, in the format of its suffix. Returns the number of rows.

        Only an earlier export is overwritten, unless `replace` is set.
        """
        target = as_path(path)
        check_export(target, replace=replace)
        with (
            self._reading(),
            replacing(target) as draft,
            in_duckdb(self.engine, self.select) as (engine, select),
        ):
            return WRITERS[target.suffix.lower()](engine, select, draft)

    def write_csv(self, stream: BinaryIO) -> None:
        # DuckDB writes only to paths, and many times faster than Python's csv module.
        with self._reading(), scratch_folder() as folder:
            with in_duckdb(self.engine, self.select) as (engine, select):
                write_csv(engine, select, folder / "rows.csv")
            with (folder / "rows.csv").open("rb") as file:
                shutil.copyfileobj(file, stream)


def mlxtend_frame(stored: Stored, view: str, *, labels: bool, listing: Sql | None = None) -> Any:
    if view not in tuple(_MLXTEND_SETS):
        raise OptionError(f"mlxtend has no layout for {view!r}. Choose rules or itemsets.")
    if view == "itemsets" and not listing:
        check_counted(stored, "frequent")
    pandas, engine = library("pandas", "pandas"), stored.engine
    select = stored.layout.render(f"export/mlxtend#{view}", view=stored.view(view), listing=listing)
    frame = pandas.DataFrame(engine.fetch(select), columns=list(engine.columns(select)))
    names = _distinct_labels(stored) if labels and stored.layout.labelled else {}
    for column in _MLXTEND_SETS[view]:
        frame[column] = [frozenset(names.get(one, one) for one in items) for items in frame[column]]
    return frame


def _distinct_labels(stored: Stored) -> dict[object, str]:
    """A label that items share gains the item, or a set would merge them."""
    select = sql("SELECT DISTINCT item, label FROM {items}", items=stored.table("items"))
    labels: dict[object, str] = dict(stored.engine.fetch(select))
    uses = Counter(labels.values())
    return {item: f"{text} ({item})" if uses[text] > 1 else text for item, text in labels.items()}
