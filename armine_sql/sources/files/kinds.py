"""Tell a data file's kind, and open it with the reader for that kind."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import SourceError
from armine_sql.options.reading import FILE_OPTIONS, LINE_OPTIONS
from armine_sql.scratch import scratch_folder
from armine_sql.sources.files import STANDARD_INPUT, structured
from armine_sql.sources.files.arff import arff_rows
from armine_sql.sources.files.delimited import delimited_grid, written_grid
from armine_sql.sources.files.numbered import asc_baskets, spmf_lines
from armine_sql.sources.files.paths import TABLE_LOGS, files_at
from armine_sql.sources.files.spreadsheet import sheet_rows
from armine_sql.sources.files.text import TextFile, decoded, write_csv
from armine_sql.sources.frames import basket_grid
from armine_sql.sources.source import Grid, Request

_PARQUET = re.compile(rb"PAR1(.{0,3}[\0-\x1f]|.*[\x80-\xff])", re.DOTALL)
_WORKBOOK = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_SIGNATURE_BYTES = 20
# How each kind of text begins, for a file whose name does not tell, and for standard input.
_REMARKS = r"(?:\s*+[@#%].*+)*+\s*"
_SIGNS = {
    "json": re.compile(r'\s*(\{\s*"|\[\s*(\[\s*["\d\]]|\{\s*"|"|\d+\s*,|\]))'),
    "arff": re.compile(r"(?:\s*+%.*+)*+\s*@relation\s", re.IGNORECASE),
    "asc": re.compile(r"\s*0*1[ \t].*^[ \t]*BEGIN_DATA", re.DOTALL | re.MULTILINE),
}
_SPMF_SIGNS = {
    "utilities": re.compile(
        _REMARKS + r"(\d+:-?\d+:-?\d+\n)*+\d+( \d+)+:[-\d.]+:[-\d.]+ [-\d. ]+\n"
    ),
    "spmf": re.compile(r"(?:\s*+[#%].*+)*+\s*@(CONVERTED_FROM|ITEM=)"),
    "sequences": re.compile(_REMARKS + r"[\d<][-\d<>\[\] ]* -1 -2"),
}
_SUFFIXES = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".arff": "arff", ".asc": "asc"}


@contextmanager
def file_grid(engine: DuckDBEngine, path: Path, options: Request) -> Iterator[Grid]:
    """The file's rows, or a `Source` if it has a basket a line."""
    label = "standard input" if path == STANDARD_INPUT else path.name or str(path)
    try:
        with scratch_folder() as scratch, ExitStack() as checks:
            opened = _open(engine, label, path, options, scratch)
            if isinstance(opened, Grid):
                options.refuse(label, *FILE_OPTIONS)
                yield opened
            else:
                yield _parsed(engine, opened, options, checks)
    except OSError as error:
        cause = error.strerror or error
        raise SourceError(f"{label} cannot be read: {cause}. Check it and the disk.") from None


def _open(
    engine: DuckDBEngine, label: str, path: Path, options: Request, scratch: Path
) -> Grid | TextFile:
    if (path / TABLE_LOGS["Delta"]).is_dir():
        return structured.delta_grid(engine, label, path)
    first, *others = files = files_at(path, scratch)
    if all(_starts_with(file, _PARQUET) for file in files):
        grid = structured.parquet_grid(engine, label, files)
        return structured.staged(grid) if first.parent == scratch else grid
    if others:
        raise SourceError(
            f"{path} matches {len(files)} files, and only Parquet files are read together. "
            "Join text files of the same columns with cat, and read them from -."
        )
    if is_database(first):
        raise SourceError(f"{label} is a database, not a data file. Connect to it instead.")
    if _starts_with(first, _WORKBOOK):
        options.refuse(label, "delimiter", "encoding")
        text = write_csv(label, scratch, "sheet", sheet_rows(label, first, options.sheet))
        return replace(text, delimiter=",")
    options.refuse(label, "sheet")
    text = decoded(label, first, options.encoding, scratch)
    if not text.last_line.strip():
        raise SourceError(f"{label} is empty. Check the export that made it.")
    return text


def _starts_with(path: Path, signature: re.Pattern[bytes]) -> bool:
    with path.open("rb") as file:
        return bool(signature.match(file.read(_SIGNATURE_BYTES)))


def _kind(text: TextFile, options: Request) -> str | None:
    """None for delimited text."""
    if options.format in ("asc", "arff"):
        return options.format
    suffixes = Path(text.name.lower()).suffixes[-2:]
    signs = _SPMF_SIGNS if options.delimiter in (None, " ") and not options.skip else {}
    if not (text.delimiter or options.delimiter or {".csv", ".tsv"} & set(suffixes)):
        if named := [_SUFFIXES[suffix] for suffix in suffixes if suffix in _SUFFIXES]:
            return named[0]
        signs = _SIGNS | signs
    opening = text.opening() + "\n"
    return next((kind for kind, sign in signs.items() if sign.match(opening)), None)


def _parsed(engine: DuckDBEngine, text: TextFile, options: Request, checks: ExitStack) -> Grid:
    kind = _kind(text, options)
    if kind is None:
        return delimited_grid(engine, text, options, checks)
    if kind in _SPMF_SIGNS:
        options.refuse(text.name, "skip_footer", "comment", "columns", "header")
        rows = spmf_lines(text, has_utilities=kind == "utilities")
        return replace(written_grid(engine, text, rows, checks), shape="long")
    options.refuse(text.name, *LINE_OPTIONS)
    if kind == "arff":
        return replace(written_grid(engine, text, arff_rows(text), checks), shape="wide")
    if kind == "asc":
        return replace(basket_grid(engine, text.name, asc_baskets(text)), shape="baskets")
    return structured.json_grid(engine, text)
