"""Where the table in a text file starts, and what its columns are called.

A row is taken for a title or a header only where the file's structure shows that it is one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.evidence import Row, all_numbers, column_of, filled_width, have_digits
from armine_sql.sources.files.dialect import Head
from armine_sql.sources.files.text import Record
from armine_sql.sources.source import Request, find_name, unused_name

_TITLE_ROWS = 30  # how far down a header may be


@dataclass(frozen=True)
class Layout:
    head: Head
    title: list[Record]
    header: Record | None
    rows: list[list[str]]  # the first of the data
    skip: int  # the records above the data, blank ones too
    names: dict[str, str]  # a distinct name for each column -> its heading


def layout_from(head: Head, first: Record, is_header: bool, headings: Sequence[str]) -> Layout:
    """The layout of a file whose first row below any title is `first`."""
    top, names = head.body.index(first), dict[str, str]()
    for position, heading in enumerate(headings, 1):
        names[unused_name(heading or f"column{position}", names)] = heading or f"column{position}"
    skip = head.records.index(first) + is_header
    header = first if is_header else None
    return Layout(head, head.body[:top], header, head.rows[top + is_header :], skip, names)


def table_layout(head: Head, options: Request) -> Layout:
    """A row that holds all the columns that options name is the header."""
    named = named_header(head, options, options.named_columns or options.links or ("tid", "item"))
    first = named or (_first_row(head, options) if options.skip is None else head.body[0])
    check_title(head, first, is_named=bool(named))
    is_header = bool(named) or _is_header(head, first, options)
    rows = head.rows[head.body.index(first) + is_header :]
    cells = first.cells if is_header else [""] * evidence.commonest(map(len, rows))[0]
    width = min(len(cells), max(map(filled_width, [cells, *rows])))  # less trailing separators
    names = options.column_names
    if names and not width <= len(names) <= len(cells):
        raise SourceError(f"--columns gives {len(names)} names for {width} in {head.text.name}.")
    return layout_from(head, first, is_header, names or cells[:width])


def named_header(head: Head, options: Request, wanted: Sequence[str]) -> Record | None:
    wanted = options.column_names or wanted
    if options.header is False or not wanted:
        return None
    rows = head.body[: _TITLE_ROWS if options.skip is None else 1]
    holding = [row for row in rows if all(find_name(name, row.cells) for name in wanted)]
    return max(holding, key=lambda row: len(row.filled), default=None)


def check_title(head: Head, first: Record, *, is_named: bool) -> None:
    """Rows above the first are a title if they are narrow, or set apart from a sure header."""
    below, width = head.below(first), filled_width(first.cells)
    is_sure = is_named or (evidence.are_headings(first.cells) and _over_digits(first.cells, below))
    is_apart = head.follows_gap(first)
    for row in head.body[: head.body.index(first)]:
        is_narrow = len(row.filled) < width and (is_apart or len(row.filled) * 2 <= width)
        is_data = all_numbers(row.filled[:1]) or evidence.recurs(row.filled[:1], below)
        if is_data or not (is_narrow or (is_sure and (is_apart or len(row.filled) < width))):
            raise head.fault(
                row,
                f"this could be a title. Give --skip {first.line - 1} if so, --skip {row.line - 1} "
                "if the table starts here, or --format baskets if each line is a basket.",
            )


def _first_row(head: Head, options: Request) -> Record:
    """The first of full width, or a header that a gap sets apart from rows as wide."""
    usual, _ = evidence.commonest(map(len, reversed(head.rows)))
    width = min(usual, max(map(filled_width, head.rows)))
    first = next(row for row in head.body if len(row.cells) >= width)
    if options.header is False:
        return first
    for row in takewhile(lambda row: not all_numbers(row.cells[:1]), head.body[:_TITLE_ROWS]):
        below = head.below(row)
        if filled_width(row.cells) < width or (row is not first and row.cells == first.cells):
            continue
        if filled_width(first.cells) < width:  # a spreadsheet pads a title with empty cells
            is_header = options.header or _holds_names(row.cells, below) is not False
            return row if is_header else first
        is_apart = row is not first and head.follows_gap(row)
        is_named = evidence.are_headings(row.cells) and (is_apart or row is first)
        if is_named or (is_apart and _over_digits(row.cells, below)):
            return row
        if have_digits(row.cells[:1]):
            break
    return first


def _is_header(head: Head, first: Record, options: Request) -> bool:
    if options.header is not None:
        return options.header
    verdict = _holds_names(first.cells, head.below(first))
    if options.columns and verdict:
        advice = "Give --header to replace it by --columns, or --no-header if it is data."
        raise head.fault(first, f"this looks like a header. {advice}")
    if verdict is not None or options.columns or options.links:
        return bool(verdict)
    is_lines = options.item or (len(first.cells) == 2 and options.format in (None, "long"))
    if is_lines or evidence.recurs(first.cells, head.below(first)):
        raise head.fault(first, "this could be a header or data. Give --header or --no-header.")
    return True  # its words are found nowhere below, and a table of any other shape needs names


def _holds_names(first: Row, body: Sequence[Row]) -> bool | None:
    """Whether the first row holds names: None where the signs are missing or conflict."""
    columns = [(cell, column_of(body, n)) for n, cell in enumerate(first) if cell]
    flags = [(cell, below) for cell, below in columns if any(below) and evidence.all_flags(below)]
    if len(flags) * 2 > len(columns):  # one-hot, where items may be called 0, 1 or x
        unlike = sum(
            not evidence.all_flags([cell]) or have_digits([cell]) != have_digits(below)
            for cell, below in flags
        )
        return unlike * 2 > len(flags) or (unlike > 0 and evidence.counts_up([c for c, _ in flags]))
    has_row_names = not first[0] and all(have_digits(row[:1]) for row in body)
    name_signs = (has_row_names or _over_digits(first, body)) + evidence.are_headings(first)
    is_like_data = any(
        cell in below or (have_digits(below) and have_digits([cell]) and len(columns) == 2)
        for cell, below in columns
    ) or any(all_numbers([cell]) and have_digits(below) for cell, below in columns)
    if is_like_data:
        return {0: False, 1: None, 2: True}[name_signs]
    return bool(name_signs) or None


def _over_digits(row: Row, body: Sequence[Row]) -> bool:
    """Whether a word stands above a column of numbers or codes."""
    words = (n for n, cell in enumerate(row) if cell and not have_digits([cell]))
    return any(have_digits(column_of(body, n)) for n in words)
