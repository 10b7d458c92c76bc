"""Results in the column layout of mlxtend, for code that expects it."""

from collections.abc import Sequence
from typing import Any

from armine_sql.errors import ResultError
from armine_sql.store.measures.expressions import expression
from armine_sql.store.stored import Stored
from armine_sql.store.views import decoded_rules
from armine_sql.templates import Sql, name, render, sql

_FURTHER = ("zhangs_metric", "jaccard", "certainty", "kulczynski")


def mlxtend_rules(stored: Stored) -> Any:
    further = [sql("{value} AS {key}", value=expression(key), key=name(key)) for key in _FURTHER]
    rules = decoded_rules(stored.layout, stored.table("rules"), [sql("rule.baskets"), *further])
    select = render("export/mlxtend_rules", rules=rules, segment=_segment(stored))
    return _frame(stored, select, ("antecedents", "consequents"))


def mlxtend_itemsets(stored: Stored) -> Any:
    select = sql(
        "SELECT support, items AS itemsets{segment} FROM {view} ORDER BY itemset_id ASC",
        segment=_segment(stored),
        view=stored.view("itemsets"),
    )
    return _frame(stored, select, ("itemsets",))


def _segment(stored: Stored) -> Sql:
    by = stored.layout.by
    return sql(", {by}", by=name(by)) if by else sql("")


def _frame(stored: Stored, select: Sql, sets: Sequence[str]) -> Any:
    try:
        import pandas  # type: ignore[import-untyped]
    except ImportError:
        raise ResultError("mlxtend's layout is a pandas frame: pip install pandas.") from None
    engine = stored.engine
    frame = pandas.DataFrame(engine.fetch(select), columns=list(engine.columns(select)))
    return frame.assign(**{column: frame[column].map(frozenset) for column in sets})
