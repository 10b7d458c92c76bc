"""The lists of `related` for the items on a page."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from armine_sql.errors import ResultError
from armine_sql.store.related import published_views
from armine_sql.store.stored import Stored
from armine_sql.templates import render

_MOST_SHOWN = 10


def related_lists(stored: Stored, schema: str, codes: Collection[str]) -> dict[str, Any]:
    """By view and item: rows of (other's label, baskets, expected, the group that lent it)."""
    views = published_views(stored.engine, schema)
    if not views:
        raise ResultError(
            f"The schema {schema} has no related items. Make them with `armine-sql related`."
        )
    found: dict[str, Any] = {}
    for view in views:
        holes = {"view": view, "rows": stored.engine.qualified(schema, view), "most": _MOST_SHOWN}
        select = render("export/report/related", items=stored.table("items"), **holes)
        lists = defaultdict(list)
        for code, *row in stored.engine.stream(select):
            lists[code].append(row)
        found[view] = [(code, rows) for code, rows in lists.items() if code in codes]
    return found
