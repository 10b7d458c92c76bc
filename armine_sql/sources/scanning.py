"""Have DuckDB read text files, without ever losing a row or aborting a transaction."""

import contextlib
import glob
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from armine_sql.engines.base import OWN_PREFIX
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import EngineError, SourceError
from armine_sql.plurals import counted
from armine_sql.sources.records import Head
from armine_sql.sources.source import excerpt
from armine_sql.templates import Sql, commas, literal, name, render, sql

_REJECTS = f"{OWN_PREFIX}rejects"
_SCANS = f"{OWN_PREFIX}reject_scans"
_BLANK = r"[\s,;|]*"


def path_literal(path: Path) -> Sql:
    """A path that means this one file, although DuckDB would expand * and [ in it."""
    return literal(glob.escape(str(path.absolute())))


def scan_csv(path: Path, columns: Iterable[str], delimiter: str, quote: str, skip: int) -> Sql:
    """Every field as text. Run it inside `no_row_lost`."""
    return render(
        "sources/scan_csv",
        path=path_literal(path),
        columns=commas(sql("{column}: 'VARCHAR'", column=literal(column)) for column in columns),
        delimiter=literal(delimiter),
        quote=literal(quote),
        skip=skip,
        rejects=literal(_REJECTS),
        scans=literal(_SCANS),
    )


def scan_lists(path: Path, item_type: Sql) -> Sql:
    """The file that `write_lists` wrote, as a column `cells`."""
    return render("sources/scan_lists", path=path_literal(path), item_type=item_type)


@contextlib.contextmanager
def no_row_lost(engine: DuckDBEngine, head: Head, width: int) -> Iterator[None]:
    """Raise for the first row that the scans in this block set aside."""
    try:
        yield
        if engine.find_table(_REJECTS):
            first = render("sources/first_reject", rejects=name(_REJECTS), blank=literal(_BLANK))
            for number, problem in engine.fetch(first):
                raise _malformed(head, number, width, problem)
    finally:
        with contextlib.suppress(EngineError):  # an aborted transaction drops them itself
            for table in (_REJECTS, _SCANS):
                engine.execute(sql("DROP TABLE IF EXISTS temp.{table}", table=name(table)))


def _malformed(head: Head, number: int, width: int, problem: str) -> SourceError:
    # DuckDB counts records, and a record with a quoted line break spans several lines.
    for line, cells in islice(head.text.records(head.delimiter), number - 1, number):
        if "COLUMNS" in problem:
            return wrong_width(head, line, cells, width)
        number = line
    return SourceError(
        f"{head.text.name}, line {number} is malformed ({problem.lower()}). Mend it."
    )


def wrong_width(head: Head, line: int, cells: list[str], width: int) -> SourceError:
    return SourceError(
        f"{head.text.name}, line {line}: {excerpt(head.delimiter.join(cells))} has "
        f"{counted(len(cells), 'field')}, but the table has {width}. Mend the "
        "line, or give --format baskets if each line is a basket."
    )
