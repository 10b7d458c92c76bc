"""Whether a text file has a basket a line, and which of its lines and cells hold no items."""

from collections.abc import Sequence
from itertools import pairwise

from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.layout import Layout, layout_from, named_header
from armine_sql.sources.records import Head, commonest
from armine_sql.sources.source import excerpt

_TITLE_ROWS = 6
_EVEN = 0.9  # a table has more than this share of its rows at one width


def holds_baskets(head: Head, options: SourceOptions, keep: Sequence[str]) -> bool:
    """Whether the options say so, or the first lines leave no real doubt."""
    if options.item is not None or options.format is not None or options.bins:
        return options.format == "baskets" and options.item is None
    first, *rest = rows = head.rows
    start = evidence.numbered_from(first, rest)
    if start is not None:
        lists = [row[start:] for row in rest]
        headed_as_items = evidence.names_item(first[start]) or first[start].isdigit()
        return _could_be_baskets(lists) and (headed_as_items or _must_be_baskets(lists))
    if options.named_columns(keep) or options.columns:
        return False
    if head.delimiter == " " and all(map(evidence.counts_up, rows)):
        return True  # as the FIMI files list their items
    if options.header:
        return _could_be_baskets(rest) and _is_ragged(rest) and _must_be_baskets(rest)
    is_lines = named_header(head, options, ("tid", "item"))
    return not is_lines and _could_be_baskets(rows) and _must_be_baskets(rows)


def basket_layout(head: Head, options: SourceOptions, keep: Sequence[str]) -> Layout:
    first, *rest = head.rows
    if options.delimiter is None:
        _refuse_quoted_lines(head)
    header = named_header(head, options, options.named_columns(keep))
    numbered = options.header is None and evidence.numbered_from(first, rest) is not None
    if header is None and (options.header or numbered):
        header = head.body[0]
    if header is None and options.skip is None:
        _refuse_title(head)
    if header is None and options.header is None:
        _refuse_header(head)
    headings = options.column_names or (header.cells if header else [""] * max(map(len, head.rows)))
    return layout_from(head, header or head.body[0], header, headings)


def beside_numbered(layout: Layout) -> tuple[str, ...]:
    """Under the header id, item1, item2, the first column holds no items."""
    start = evidence.numbered_from(layout.header.cells, layout.rows) if layout.header else None
    return tuple(layout.names)[: start or 0]


def refuse_key_as_item(head: Head, layout: Layout) -> None:
    if evidence.first_column_is_key(layout.rows):
        key = next(iter(layout.names))
        raise SourceError(
            f"Each line of {head.text.name} starts with what may be an id or a date, such as "
            f"{excerpt(layout.rows[0][0])}. Give --format baskets with --tid {key} if it names "
            f"the basket, with --ignore {key} to leave it out, or alone if it is an item."
        )


def _could_be_baskets(rows: Sequence[evidence.Row]) -> bool:
    """A basket has no gaps and seldom a repeat, unlike a record or a survey's answers."""
    sizes = [sum(map(bool, row)) for row in rows]
    gaps = sum(evidence.filled_width(row) > n for row, n in zip(rows, sizes, strict=True))
    repeats = sum(len(set(row) - {""}) < n for row, n in zip(rows, sizes, strict=True))
    if len(rows) < 2 or evidence.all_flags(cell for row in rows[1:] for cell in row):
        return False
    return gaps * 20 <= len(rows) and repeats <= max(1, len(rows) // 3)


def _must_be_baskets(rows: Sequence[evidence.Row]) -> bool:
    if all("=" in cell for row in rows for cell in row if cell):
        return True
    if commonest(map(evidence.filled_width, rows))[1] > _EVEN:
        return False
    first_is_basket = evidence.recurs(rows[0], rows[1:])
    if evidence.values_wander(rows):
        return _is_ragged(rows) or first_is_basket
    return _is_ragged(rows) and first_is_basket and not evidence.first_column_is_key(rows)


def _is_ragged(rows: Sequence[evidence.Row]) -> bool:
    return commonest(map(len, rows))[1] <= _EVEN


def _refuse_quoted_lines(head: Head) -> None:
    """A spreadsheet saves a column of lists with each whole line in quotes."""
    lone = max(map(evidence.filled_width, head.rows)) == 1
    if lone and sum("," in row[0] for row in head.rows) * 2 > len(head.rows):
        raise SourceError(
            f"Each line of {head.text.name} is one quoted field. Give --format baskets --item "
            "column1 --no-header to split it at its commas, or --delimiter comma if it is one item."
        )


def _refuse_title(head: Head) -> None:
    """A title would count as a basket, and a basket taken for a title would be lost."""
    for count, (above, record) in reversed(list(enumerate(pairwise(head.body[:_TITLE_ROWS]), 1))):
        first, below = above.filled[0], head.rows[count:]
        set_apart = (
            head.follows_gap(record)
            or first.startswith("# ")
            or all(map(evidence.all_numbers, below))
        )
        if set_apart and not evidence.is_number(first) and not evidence.recurs(above.cells, below):
            raise SourceError(
                f"Line {above.line} of {head.text.name}, {excerpt(first)}, could be a "
                f"title or a basket. Give --skip {record.line - 1} to start below it, or --skip 0."
            )


def _refuse_header(head: Head) -> None:
    first, *rest = head.rows
    if not rest or evidence.recurs(first, rest):
        return
    width = evidence.filled_width(first)
    spans_all = len(rest) >= 5 and width >= max(2, *map(evidence.filled_width, rest))
    if evidence.are_key_names(first) or (spans_all and not evidence.all_numbers(first)):
        raise SourceError(
            f"Line {head.body[0].line} of {head.text.name}, {excerpt(', '.join(first))}, could be "
            "a header or a basket. Give --header or --no-header."
        )
