"""Rules and itemsets on a terminal: the columns that matter, as many as fit."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console

from armine_sql.analysis.answers import Answer
from armine_sql.cli.printing import HEADINGS, cell, console, print_table, rule_text, say

Columns = dict[str, list[object]]

_IF_ROOM = ("size", "support", "leverage", "adjusted_lift", "p_value", "item_value", "basket_value")
_IF_NAMED = (
    *("conviction", "rule_key", "antecedent_size", "consequent_size"),
    *("antecedent_support_count", "consequent_support_count"),
)
_TEXTS = ("rule", "items")
_ENOUGH_FOR_TEXT = 44
_GAP = 2


def print_listing(
    rows: Answer, named: Sequence[str], most: int | None = None, to: Console | None = None
) -> None:
    """The first rows. `named` is what the user wrote: any column that it mentions is shown."""
    screen = to or console()
    found = rows.fetchall()
    if not found:
        say("Nothing to list.")
        return
    columns = _readable(rows.columns, found[:most], screen)
    shown = _fitting(columns, set(re.findall(r"\w+", " ".join(named).lower())), screen.width)
    body = zip(*(columns[column] for column in shown), strict=True)
    print_table([HEADINGS.get(column, column) for column in shown], body, to=screen)
    if most is not None and len(found) > most:
        say(f"These are the first {most}. For more, use --limit N, --output FILE or a pipe.", "dim")


def _readable(names: Sequence[str], rows: Sequence[Sequence[object]], screen: Console) -> Columns:
    """The id and one column of text come first, in the place of the lists."""
    columns: Columns = {
        column: ["NULL" if row[place] is None else row[place] for row in rows]
        for place, column in enumerate(names)
    }
    if "rule_id" not in columns:
        items = columns.pop("items")
        text = columns.pop("items_text", items)
        return {"itemset_id": columns.pop("itemset_id"), "items": text} | columns
    sides = zip(columns.pop("antecedent_text"), columns.pop("consequent_text"), strict=True)
    del columns["antecedent"], columns["consequent"], columns["itemset_id"]
    rules: list[object] = [rule_text(screen, *side) for side in sides]
    return {"rule_id": columns.pop("rule_id"), "rule": rules} | columns


def _fitting(columns: Columns, named: set[str], width: int) -> list[str]:
    widths = {column: _width(column, values) + _GAP for column, values in columns.items()}
    for column in widths.keys() & _TEXTS:
        widths[column] = min(widths[column], max(_ENOUGH_FOR_TEXT, width // 2))
    shown = {c for c in columns if c in named or c not in (*_IF_ROOM, *_IF_NAMED)}
    for column in _IF_ROOM:
        if column in columns and sum(widths[c] for c in shown | {column}) <= width + _GAP:
            shown.add(column)
    return [column for column in columns if column in shown]


def _width(column: str, values: Sequence[object]) -> int:
    texts = [HEADINGS.get(column, column), *(cell(value, column) for value in values)]
    return max(map(cell_len, texts))
