"""Lines that are no data. Each is left out and counted, or else refused with the way to say so."""

import csv
import re
from collections import Counter, deque
from dataclasses import replace
from itertools import islice

from armine_sql.plurals import counted
from armine_sql.sources import evidence
from armine_sql.sources.files.dialect import Head
from armine_sql.sources.files.header import Layout
from armine_sql.sources.files.text import BLANK, TextFile, tidy
from armine_sql.sources.source import Request, excerpt, find_name

_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum):?", re.IGNORECASE)
_COMMENT = r"(?:#+|%|//) .*"


def without_unwanted(text: TextFile, options: Request) -> TextFile:
    """Apply --skip, --comment and --skip-footer."""
    skip, comment = options.skip or 0, options.comment or ()
    has_quotes = any('"' in line for line in islice(text.lines(), skip))
    if skip:
        text = replace(text, skipped=skip).noting(f"Left out the first {counted(skip, 'line')}.")
    if has_quotes or comment:  # DuckDB would parse the quotes of a line that it skips
        text = text.without(
            lambda _, line: line.startswith(comment), lambda n: counted(n, "comment line")
        )
    if rows := options.skip_footer:
        text = _without_footer(text, rows, f"the last {counted(rows, 'row')}")
    return text


def without_strays(layout: Layout, options: Request, *, is_table: bool, blank: str) -> Layout:
    """Leave out repeats of the header and a row of totals. A blank row holds only `blank`."""
    head, text, header, rows = layout.head, layout.head.text, layout.header, layout.rows
    if layout.title:
        size, start = counted(len(layout.title), "line"), excerpt(layout.title[0].filled[0])
        text = text.noting(f"Left out a title of {size}, {start}.")
    # A lone word, or flags, could as well be data as a repeat.
    names = header.filled if header else []
    is_distinct = len(names) > 1 and not (
        evidence.all_flags(names) or evidence.all_numbers(names[:2])
    )
    repeat = _pattern_of(names, head.delimiter) if is_distinct else "(?!)"
    pattern = f"[{re.escape(blank)}]*|{_COMMENT}|{repeat}"
    word = max(names, key=len).partition('"')[0] if is_distinct else "\0"
    found = Counter(text.find_lines(pattern, f"{blank}\r\n#%/", word))
    blanks = sum(count for line, count in found.items() if not line.strip(blank)) - text.emptied
    if blanks > 0 and head.records[-1].line > len(head.records):  # some may be inside quotes
        empty = sum(not record.filled for record in text.records(head.delimiter))
        blanks = min(blanks, empty - text.emptied - text.skipped)
    if options.comment is None and any(re.match(_COMMENT, line) for line in found):
        _refuse_comment(head, layout)
    if header and sum(count for line, count in found.items() if re.fullmatch(repeat, line)) > 1:
        top = [record.filled for record in (*layout.title, header)]
        is_top = re.compile("|".join(_pattern_of(cells, head.delimiter) for cells in top)).fullmatch
        rows, also = head.below(header), " or title" if layout.title else ""
        text = text.without(
            lambda number, line: number > header.line and is_top(line.rstrip()),
            lambda count: f"{counted(count, 'repeat')} of the header{also}",
        )
    last = [tidy(cell) for cell in next(csv.reader([text.last_line], delimiter=head.delimiter))]
    others = rows[:-1] if rows and rows[-1][: len(last)] == last else rows
    above = replace(layout, head=replace(head, text=text), rows=others)
    if options.skip_footer is None and _is_totals(last, above, options, is_table):
        what = f"the last row, {excerpt(text.last_line)}, as a row of totals"
        text, rows = _without_footer(text, 1, what), others
    text = text.noting(f"Skipped {counted(blanks, 'blank line')}.") if blanks > 0 else text
    return replace(layout, head=replace(head, text=text), rows=rows)


def _without_footer(text: TextFile, rows: int, what: str) -> TextFile:
    filled = (number for number, line in enumerate(text.lines(), 1) if line.strip(BLANK))
    footer = set(deque(filled, maxlen=rows))
    return text.without(lambda number, _: number in footer, lambda _: what)


def _pattern_of(cells: list[str], delimiter: str) -> str:
    """Matches a line of these cells, however they are quoted."""
    padding = f'[ "\ufeff{re.escape(delimiter)}]'
    words = (re.escape(cell).replace('"', '"+') for cell in cells)
    return f"{padding}*{f'{padding}+'.join(words)}{padding}*"


def _refuse_comment(head: Head, layout: Layout) -> None:
    for record in islice(head.text.records(head.delimiter), layout.skip, None):
        if re.match(_COMMENT, line := head.delimiter.join(record.cells)):
            data = (row.line for row in head.body if not row.filled[0].startswith(line[0]))
            above = next(data, 1) - 1
            skip = f"--skip {above} or " if record.line <= above else ""
            advice = f"Give {skip}--comment '{line[0]}' to leave it out, or --comment '' to read it"
            raise head.fault(record, f"this looks like a comment. {advice}.")


def _is_totals(last: list[str], above: Layout, options: Request, is_table: bool) -> bool:
    """The word Total and numbers are totals if the row has no item, and else in doubt."""
    label, *sums = [cell for cell in last if cell] or [""]
    if not _TOTAL.fullmatch(label) or any(re.search(r"[^\W\d]", cell) for cell in sums):
        return False
    text, others, names, place = above.head.text, above.rows, list(above.names), last.index(label)
    item = find_name(options.item or "item", names) if options.format in (None, "long") else None
    if item is None and len(names) == 2 and options.format in (None, "long") and not options.bins:
        item = names[1]
    is_item = names[place : place + 1] == [item] if is_table else not sums
    if is_item or evidence.recurs([label], others):
        return False
    cells = dict(zip(names, last, strict=False))
    rest = {c: evidence.column_of(others, n) for n, c in enumerate(names) if n != place}
    words = [c for c, below in rest.items() if all(below) and not evidence.have_digits(below)]
    is_one_hot = all(map(evidence.all_flags, rest.values())) and not evidence.all_flags(sums)
    items = [item] if item else words
    if is_table and ((items and not any(map(cells.get, items))) or (is_one_hot and len(rest) > 1)):
        return True
    number = max(n for n, line in enumerate(text.lines(), 1) if line.strip(BLANK))
    advice = "Give --skip-footer 1 to leave it out, or --skip-footer 0 to read it."
    raise text.fault(number, text.last_line, f"this could be a row of totals. {advice}")
