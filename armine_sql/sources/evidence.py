"""What the first rows of some data suggest about its shape. Rows are lists of trimmed text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

Row = Sequence[str]

PRESENT = ("1", "true", "t", "yes", "y", "x")
ABSENT = ("0", "false", "f", "no", "n", "")

_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*([eE][-+]\d+)?")  # dates and times too
_BIT = re.compile(r"[01](\.0+)?([eE]\+?0+)?")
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
    return all(cell.lower() in PRESENT + ABSENT or _BIT.fullmatch(cell) for cell in set(cells))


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


def are_key_names(row: Row) -> bool:
    """Whether a cell is a heading beyond doubt, such as order_id or item."""
    words = [cell for cell in row if not re.search(r"\d", cell)]
    return any(names_id(word) or word.lower() in ("item", "items") for word in words)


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
    width = filled_width(row)
    match = re.fullmatch(r"(\D*)([0-9]{1,6})", row[width - 1])
    if not match or not body or any(filled_width(other) > width for other in body):
        return None
    stem, last = match[1], int(match[2])
    for start in (width - last - 1, width - last):  # counting from 0, or from 1
        run = [f"{stem}{last - back}" for back in range(width - max(start, 0))]
        if 0 <= start < width - 1 and list(row[start:width]) == run[::-1]:
            alike = re.compile(re.escape(stem) + "[0-9]+")  # then they are items themselves
            return None if any(alike.fullmatch(c) for r in body for c in r[start:]) else start
    return None


def filled_width(row: Row) -> int:
    """The row's length, less the empty cells at its end."""
    return max((n for n, cell in enumerate(row, 1) if cell), default=0)


def _words(heading: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)]
