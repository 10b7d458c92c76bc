"""Where the table in a text file starts, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.records import Head, commonest
from armine_sql.sources.source import excerpt, find_name, unused_name
from armine_sql.sources.text import Record

_TITLE_ROWS = 30  # how far down a header may be


@dataclass(frozen=True)
class Layout:
    header: Record | None
    data: list[Record]  # the first rows of it
    skip: int  # the records above the data, blank ones too
    headings: list[str]  # one for each column; empty where it has none
    notes: tuple[str, ...]

    @property
    def rows(self) -> list[list[str]]:
        return [record.cells for record in self.data]

    @property
    def names(self) -> dict[str, str]:
        """A distinct name for each column -> its heading."""
        names: dict[str, str] = {}
        taken: set[str] = set()
        for position, heading in enumerate(self.headings, 1):
            name = heading or f"column{position}"
            distinct = unused_name(name, taken) if name.lower() in taken else name
            names[distinct] = name
            taken.add(distinct.lower())
        return names


def table_layout(head: Head, options: SourceOptions, wanted: Sequence[str]) -> Layout:
    """`wanted` are the columns that options name. A row that holds them all is the header."""
    header = named_header(head, options, wanted or ("tid", "item"))
    first = header or (_below_title(head) if options.skip is None else head.body[0])
    rows = [record for record in head.body if record.line >= first.line]
    if header is None and _has_header(head, rows, options):
        header = first
    data = rows[1:] if header else rows
    return layout_from(head, first, header, _headings(head, header, data, options))


def layout_from(head: Head, first: Record, header: Record | None, headings: list[str]) -> Layout:
    """The layout of a file whose first row, header or not, is `first`."""
    title = [record for record in head.body if record.line < first.line]
    data = head.body[len(title) + bool(header) :]
    notes = [
        f"Left out the title above line {first.line}, {excerpt(record.filled[0])}."
        for record in title[:1]
    ]
    return Layout(header, data, head.position(first) + bool(header), headings, tuple(notes))


def named_header(head: Head, options: SourceOptions, wanted: Sequence[str]) -> Record | None:
    wanted = options.column_names or wanted
    if options.header is False or not wanted:
        return None
    rows = head.body[: _TITLE_ROWS if options.skip is None else 1]
    holding = [row for row in rows if all(find_name(name, row.cells) for name in wanted)]
    return max(holding, key=lambda row: len(row.filled), default=None)


def _below_title(head: Head) -> Record:
    """A title is narrower than the table, and ends at a blank line or at a row of names."""
    rows = head.body
    usual, _ = commonest(len(row.cells) for row in reversed(rows))
    width = min(usual, max(len(row.filled) for row in rows))
    widest = 0
    for above, row in pairwise(rows[:_TITLE_ROWS]):
        widest = max(widest, len(above.filled))
        if widest > max(2, width // 2):  # two cells may be details, such as "Exported, 1 May"
            break
        wider = len(row.filled) > max(widest, width // 2)
        if head.follows_gap(row):
            if wider or evidence.are_key_names(row.cells):
                return row
        elif wider and widest * 2 <= width and _could_be_names(row, rows):
            return row
    return rows[0]


def _could_be_names(row: Record, rows: list[Record]) -> bool:
    below = [other.cells for other in rows if other.line > row.line]
    return _first_row_names(row.cells, below) is not False


def _has_header(head: Head, rows: list[Record], options: SourceOptions) -> bool:
    if options.header is not None:
        return options.header
    verdict = _first_row_names(rows[0].cells, [row.cells for row in rows[1:]])
    where = f"Line {rows[0].line} of {head.text.name}, {excerpt(', '.join(rows[0].cells))},"
    if options.columns:
        if verdict:
            raise SourceError(
                f"{where} looks like a header. Give --header to replace it by --columns, "
                "or --no-header if it is data."
            )
        return False
    if verdict is None and len(rows[0].filled) == 2 and options.format in (None, "long"):
        raise SourceError(f"{where} could be a header or data. Give --header or --no-header.")
    return verdict is not False


def _first_row_names(first: evidence.Row, body: Sequence[evidence.Row]) -> bool | None:
    """Whether the first row holds names: None where nothing shows it either way."""
    columns = [(cell, evidence.column_of(body, n)) for n, cell in enumerate(first) if cell]
    flags = [(cell, below) for cell, below in columns if any(below) and evidence.all_flags(below)]
    if len(flags) * 2 > len(columns):  # one-hot, where items may be called 0, 1 or x
        unlike = sum(not _is_flag_like(cell, below) for cell, below in flags)
        return unlike * 2 > len(flags) or (unlike > 0 and evidence.counts_up([c for c, _ in flags]))
    if any(cell in below for cell, below in columns) and not evidence.are_key_names(first):
        return False
    above_digits = [cell for cell, below in columns if _all_have_digits(below)]
    if not all(map(_has_digit, above_digits)) or evidence.are_key_names(first):
        return True
    if any(map(evidence.is_number, above_digits)) or (above_digits and len(columns) == 2):
        return False
    return None


def _is_flag_like(cell: str, flags: evidence.Row) -> bool:
    return evidence.all_flags([cell]) and _has_digit(cell) == _all_have_digits(flags)


def _has_digit(cell: str) -> bool:
    return bool(re.search(r"\d", cell))


def _all_have_digits(cells: evidence.Row) -> bool:
    return any(cells) and all(_has_digit(cell) for cell in cells if cell)


def _headings(
    head: Head, header: Record | None, data: list[Record], options: SourceOptions
) -> list[str]:
    """One for each column, less the empty ones that trailing separators make."""
    usual = commonest(len(row.cells) for row in data)[0] if data else 0
    cells = header.cells if header else [""] * usual
    width = min(len(cells), max(map(evidence.filled_width, [cells, *(row.cells for row in data)])))
    names = options.column_names
    if names and not width <= len(names) <= len(cells):
        raise SourceError(
            f"--columns gives {len(names)} names, but {head.text.name} has {width} columns."
        )
    return names or cells[:width]
