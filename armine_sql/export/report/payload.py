"""The chosen rules as the JSON that the page's scripts read."""

import json
import math
from collections import Counter
from typing import Any

from armine_sql.export.report.selection import Selection
from armine_sql.store.stored import Stored
from armine_sql.templates import commas, render

# The page only shows these, so a few digits are enough. It filters and sorts by the others.
_ROUNDED = ("improvement", "adjusted_lift", "p_value")


def payload(stored: Stored, selection: Selection) -> str:
    """Names are listed once, and each rule gives their places in the lists."""
    rules = selection.rules
    item_ids = {item_id for rule in rules for item_id in (*rule.antecedent, *rule.consequent)}
    items, item_places = _items(stored, item_ids)
    segments = _segments(stored, {rule.segment_id for rule in rules})
    segment_places = {segment_id: place for place, segment_id in enumerate(segments)}
    rows = [
        [
            [item_places[item_id] for item_id in rule.antecedent],
            [item_places[item_id] for item_id in rule.consequent],
            segment_places[rule.segment_id],
            *(_number(column, value) for column, value in rule.measures.items()),
        ]
        for rule in rules
    ]
    data = {
        "by": stored.layout.by,
        "ranking": selection.ranking,
        "items": items,
        "segments": list(segments.values()),
        "columns": ["segment", *rules[0].measures],
        "rules": rows,
    }
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")  # so that no name can end the <script> that holds this


def _items(stored: Stored, ids: set[int]) -> tuple[list[tuple[str, str]], dict[int, int]]:
    """Each item's name and code, and the place of each id. A shared label gains the code."""
    known = {item_id: (label, code) for item_id, label, code in _rows(stored, "items", ids)}
    places = {item: place for place, item in enumerate(sorted(set(known.values())))}
    uses = Counter(label for label, _ in places)
    items = [(f"{label} ({code})" if uses[label] > 1 else label, code) for label, code in places]
    return items, {item_id: places[item] for item_id, item in known.items()}


def _segments(stored: Stored, ids: set[int]) -> dict[int, str]:
    return dict(_rows(stored, "segments", ids))


def _rows(stored: Stored, table: str, ids: set[int]) -> list[tuple[Any, ...]]:
    select = render(f"export/report/{table}", **stored.layout.tables, ids=commas(sorted(ids)))
    return stored.engine.fetch(select)


def _number(column: str, value: Any) -> int | float | str | None:
    if value is None:
        return None
    if isinstance(value, int):
        return int(value)
    number = float(f"{value:.5g}" if column in _ROUNDED else value)
    return number if math.isfinite(number) else json.dumps(number)
