"""What the first rows of some data suggest about its shape. Rows are lists of trimmed text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

Row = Sequence[str]

SAMPLE_ROWS = 1000
FEWEST_ROWS = 20  # of a sample, however wide the table
PRESENT = ("1", "true", "t", "yes", "y", "x")
ABSENT = ("0", "false", "f", "no", "n", "")

_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*([eE][-+]\d+)?")  # dates and times too
_BIT = re.compile(r"[01](\.0+)?([eE]\+?0+)?")
_BASKET_WORDS = {"tid", "order", "invoice", "transaction", "trans", "basket", "receipt", "cart"}
_ID_WORDS = _BASKET_WORDS | {"id", "index", "session", "customer", "user", "member", "respondent"}
_ITEM_WORDS = {"item", "items", "product", "products", "sku", "article"}
_GROUP_WORDS = {"parent", "category", "group", "aisle", "department"}
_ID_ENDINGS = {"id", "no", "nr", "number"}


def all_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(map(_NUMBER.fullmatch, filled))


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


def are_headings(row: Row) -> bool:
    """Whether these are names of columns, such as order_id, or customer and product."""
    names = [cell for cell in row if not have_digits([cell])]
    keys = [name for name in names if names_id(name) or name.lower() in _GROUP_WORDS]
    return any(len(_words(key)) > 1 or any(map(names_item, names)) for key in keys)


def have_digits(cells: Row) -> bool:
    return any(cells) and all(re.search(r"\d", cell) for cell in cells if cell)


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


def separators(texts: Row, marks: str) -> list[str]:
    """The marks that may separate the parts of these texts, the most widespread first."""
    reach = Counter(mark for mark in marks for text in texts if mark in text)
    # Bars are common in names, so they outnumber only the commas of prose, as in "Milk, whole".
    is_prose = not any(re.search(r",\S", text) for text in texts)
    rivals = {"|": ";" if is_prose else ",;"}
    ranked = [mark for mark, _ in reach.most_common()]
    return [m for m in ranked if reach[m] * 2 > reach[ranked[0]] or m in rivals.get(ranked[0], "")]


def commonest(numbers: Iterable[int]) -> tuple[int, float]:
    """The commonest number, and its share."""
    counts = Counter(numbers)
    [(number, times)] = counts.most_common(1)
    return number, times / counts.total()


def filled_width(row: Row) -> int:
    """The row's length, less the empty cells at its end."""
    return max((n for n, cell in enumerate(row, 1) if cell), default=0)


def _words(heading: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)]
