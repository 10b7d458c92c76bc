"""Whether a text file has a basket a line, and not a table."""

import re
from collections.abc import Sequence

from armine_sql.sources import evidence
from armine_sql.sources.evidence import Row, commonest, filled_width
from armine_sql.sources.files.dialect import Head
from armine_sql.sources.files.header import named_header
from armine_sql.sources.source import Request

_EVEN = 0.9  # a table has more than this share of its rows at one width
_MOST_GAPS = 0.05
ENOUGH_ROWS = 5  # to see a pattern in


def holds_baskets(head: Head, options: Request) -> bool:
    """Whether the options say so, or the first lines leave no real doubt."""
    if options.item is not None or options.format is not None or options.bins:
        return options.format == "baskets" and options.item is None
    first, *rest = rows = head.rows
    start = numbered_from(first, head.below(head.body[0]))
    if start is not None:
        lists = [row[start:] for row in rest]
        headed_as_items = evidence.names_item(first[start]) or first[start].isdigit()
        return _could_be_baskets(lists) and (headed_as_items or _must_be_baskets(lists))
    if options.named_columns or options.columns:
        return False
    if head.delimiter == " " and all(map(evidence.counts_up, rows)):
        return True  # as the FIMI files list their items
    if options.header:
        return _could_be_baskets(rest) and _is_ragged(rest) and _must_be_baskets(rest)
    is_lines = named_header(head, options, ("tid", "item"))
    return not is_lines and _could_be_baskets(rows) and _must_be_baskets(rows)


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


def starts_with_key(rows: Sequence[Row]) -> bool:
    """Whether each row starts with an id or a date, rather than with an item."""
    firsts, rest = evidence.column_of(rows, 0), {cell for row in rows for cell in row[1:]}
    if evidence.all_numbers(firsts) and not evidence.all_numbers(rest):
        return True
    stand_apart = evidence.all_differ(firsts) and rest.isdisjoint(firsts)
    return len(rows) >= ENOUGH_ROWS and (evidence.counts_up(firsts) or stand_apart)


def _could_be_baskets(rows: Sequence[Row]) -> bool:
    """A basket has no gaps and seldom a repeat, unlike a record or a survey's answers."""
    sizes = [sum(map(bool, row)) for row in rows]
    gaps = sum(filled_width(row) > n for row, n in zip(rows, sizes, strict=True))
    repeats = sum(len(set(row) - {""}) < n for row, n in zip(rows, sizes, strict=True))
    if len(rows) < 2 or evidence.all_flags(cell for row in rows[1:] for cell in row):
        return False
    return gaps <= len(rows) * _MOST_GAPS and repeats <= max(1, len(rows) // 3)


def _must_be_baskets(rows: Sequence[Row]) -> bool:
    if all("=" in cell for row in rows for cell in row if cell):
        return True
    # A title makes a short table look ragged.
    inner = next((rows[n:] for n, row in enumerate(rows) if evidence.are_headings(row)), rows)
    is_paged = inner is not rows and inner[0] in inner[1:]
    if is_paged or commonest(map(filled_width, inner if len(inner) > 2 else rows))[1] > _EVEN:
        return False
    first_is_basket = evidence.recurs(rows[0], rows[1:])
    if evidence.values_wander(rows):
        return _is_ragged(rows) or first_is_basket
    return _is_ragged(rows) and first_is_basket and not starts_with_key(rows)


def _is_ragged(rows: Sequence[Row]) -> bool:
    return commonest(map(len, rows))[1] <= _EVEN
