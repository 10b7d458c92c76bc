"""The chosen rules as the JSON that the page's scripts read."""

import json
import math
from collections import Counter
from typing import Any

from armine_sql.export.report.related import related_lists
from armine_sql.export.report.selection import Selection
from armine_sql.options.questions import Reporting
from armine_sql.store.stored import Stored

# The page only shows these, so a few digits are enough. It filters and sorts by the others.
_ROUNDED = ("improvement", "adjusted_lift", "p_value")
_SIDES = ("antecedent", "consequent")  # lists of item ids
_MOST_ITEMS = 30_000  # that a search knows of, besides those in the page's rules


def payload(stored: Stored, selection: Selection, asked: Reporting) -> str:
    """Names are listed once, and each rule gives their places in the lists."""
    rules = selection.rules
    items, item_places = _items(selection)
    segment_places = {row[0]: place for place, row in enumerate(selection.segments)}
    measures = [column for column in rules[0] if column not in (*_SIDES, "segment")]
    rows = [
        [
            *([item_places[item_id] for item_id in rule[side]] for side in _SIDES),
            segment_places[rule["segment"]],
            *(_number(column, rule[column]) for column in measures),
        ]
        for rule in rules
    ]
    data: dict[str, Any] = {
        "by": stored.layout.by,
        "schema": stored.schema,
        "narrowed": bool(asked.where),
        "items": items,
        "segments": [row[1:] for row in selection.segments],
        "columns": ["segment", *measures],
        "rules": rows,
    }
    if asked.related:
        data["related"] = related_lists(stored, asked.related, {code for _, code, _ in items})
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")  # so that no name can end the <script> that holds this


def _items(selection: Selection) -> tuple[list[tuple[str, str, int]], dict[int, int]]:
    """Each item's name, code and number of rules, and the place of each id on the page."""
    known = {item_id: (label, code) for item_id, label, code, _ in selection.items}
    found: Counter[tuple[str, str]] = Counter()
    for item_id, *_, rules in selection.items:
        found[known[item_id]] += rules
    ids = {item_id for rule in selection.rules for side in _SIDES for item_id in rule[side]}
    listed = sorted({*map(known.__getitem__, ids), *dict(found.most_common(_MOST_ITEMS))})
    places = {item: place for place, item in enumerate(listed)}
    uses = Counter(label for label, _ in listed)  # a shared label gains the code
    items = [
        (f"{label} ({code})" if uses[label] > 1 else label, code, found[label, code])
        for label, code in listed
    ]
    return items, {item_id: places[known[item_id]] for item_id in ids}


def _number(column: str, value: Any) -> int | float | str | None:
    if value is None:
        return None
    if isinstance(value, int):
        return int(value)
    number = float(f"{value:.5g}" if column in _ROUNDED else value)
    return number if math.isfinite(number) else json.dumps(number)
