"""What the first rows of some data suggest about its shape. Rows are lists of trimmed text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

Row = Sequence[str]

PRESENT = ("1", "1.0", "true", "t", "yes", "y", "x")
ABSENT = ("0", "0.0", "false", "f", "no", "n", "")

_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")  # dates and times too
_BASKET_WORDS = {"tid", "order", "invoice", "transaction", "trans", "basket", "receipt", "cart"}
_ID_WORDS = _BASKET_WORDS | {"id", "index", "session", "customer", "user", "member", "respondent"}
_ITEM_WORDS = {"item", "items", "product", "products", "sku", "article"}
_ID_ENDINGS = {"id", "no", "nr", "number"}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def all_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(map(is_number, filled))


def all_flags(cells: Iterable[str]) -> bool:
    return all(cell.lower() in PRESENT + ABSENT for cell in set(cells))


def names_basket(heading: str) -> bool:
    return not _BASKET_WORDS.isdisjoint(_words(heading))


def names_id(heading: str) -> bool:
    """Such as id, order_id or InvoiceNo, but not 'gift basket', which is an item."""
    words = _words(heading)
    if len(words) > 1:
        return words[-1] == "id" or (words[0] in _ID_WORDS and words[-1] in _ID_ENDINGS)
    return bool(words) and words[0] in _ID_WORDS


def names_item(heading: str) -> bool:
    return not _ITEM_WORDS.isdisjoint(_words(heading))


def all_differ(cells: Row) -> bool:
    return "" not in cells and len(set(cells)) == len(cells)


def counts_up(cells: Row) -> bool:
    """Whether these are whole numbers, each above the last."""
    whole = len(cells) > 2 and all(re.fullmatch(r"[0-9]{1,18}(\.0)?", cell) for cell in cells)
    return whole and all(float(a) < float(b) for a, b in pairwise(cells))


def column_of(rows: Sequence[Row], position: int) -> list[str]:
    return [row[position] if position < len(row) else "" for row in rows]


def recurs(row: Row, others: Sequence[Row]) -> bool:
    """Whether any cell of the row is found in other rows, as a heading would not be."""
    cells = set(row) - {""}
    return any(not cells.isdisjoint(other) for other in others)


def values_wander(rows: Sequence[Row]) -> bool:
    """Whether values move between columns, as items do and the fields of a record do not."""
    places: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for row in rows:
        for position, cell in enumerate(row):
            places[cell][position] += 1
    repeated = [counts for cell, counts in places.items() if cell and counts.total() > 1]
    strays = sum(counts.total() - max(counts.values()) for counts in repeated)
    return strays * 10 > sum(counts.total() for counts in repeated)


def first_column_is_key(rows: Sequence[Row]) -> bool:
    """Whether each row starts with an id or a date, rather than with an item."""
    firsts = column_of(rows, 0)
    rest = {cell for row in rows for cell in row[1:]}
    if all_numbers(firsts) and not all_numbers(rest):
        return True
    return len(rows) >= 5 and (
        counts_up(firsts) or (all_differ(firsts) and rest.isdisjoint(firsts))
    )


def numbered_from(row: Row, body: Sequence[Row]) -> int | None:
    """Where a run of headings such as item1, item2, ... starts, if it ends the row."""
    cells = list(row)
    while cells and not cells[-1]:
        cells.pop()
    match = re.fullmatch(r"(\D*)([0-9]{1,6})", cells[-1]) if cells else None
    if not match or recurs(cells[-2:], body):
        return None
    stem, last = match[1], int(match[2])
    if not stem and all_numbers(cell for other in body for cell in other):
        return None
    for first in (0, 1):
        run = [f"{stem}{n}" for n in range(max(first, last - len(cells)), last + 1)]
        if len(run) > 1 and cells[-len(run) :] == run:
            return len(cells) - len(run)
    return None


def _words(heading: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)]
