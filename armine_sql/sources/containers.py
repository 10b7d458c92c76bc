"""Open a data file with the reader for its kind."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import SourceError
from armine_sql.options.reading import FILE_OPTIONS, SourceOptions
from armine_sql.sources.arff import MISSING, arff_rows
from armine_sql.sources.asc import asc_baskets
from armine_sql.sources.delimited import read_delimited
from armine_sql.sources.files import STANDARD_INPUT, binary_kind, files_at
from armine_sql.sources.frames import basket_grid
from armine_sql.sources.lookalikes import lookalike_notes
from armine_sql.sources.records import read_head
from armine_sql.sources.shapes import reshape
from armine_sql.sources.source import Source
from armine_sql.sources.structured import json_grid, parquet_grid
from armine_sql.sources.text import TextFile, decoded, write_csv
from armine_sql.sources.workbook import sheet_rows
from armine_sql.templates import sql

# How each kind of text begins, for a file whose name does not tell, and for standard input.
_SIGNS = {
    "json": re.compile(r'\s*(\{\s*"|\[\s*(\[\s*["\d\]]|\{\s*"|"|\d+\s*,|\]))'),
    "arff": re.compile(r"(?:\s*+%.*+)*+\s*@relation\s", re.IGNORECASE),
    "asc": re.compile(r"\s*0*1[ \t].*^[ \t]*BEGIN_DATA", re.DOTALL | re.MULTILINE),
}
_SUFFIXES = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".arff": "arff", ".asc": "asc"}


def open_file(
    engine: DuckDBEngine, path: Path, options: SourceOptions, keep: Sequence[str]
) -> Source:
    label = "standard input" if path == STANDARD_INPUT else path.name or str(path)
    try:
        with tempfile.TemporaryDirectory(prefix="armine-") as scratch:
            source = _Reader(engine, label, options, keep, Path(scratch)).read(path)
    except OSError as error:
        cause = error.strerror or error
        raise SourceError(
            f"{label} cannot be read: {cause}. Check the file and the disk."
        ) from None
    return source.noting(*lookalike_notes(engine, source))


@dataclass(frozen=True)
class _Reader:
    """Whatever it leaves in `scratch` is staged in the database before it returns."""

    engine: DuckDBEngine
    label: str
    options: SourceOptions
    keep: Sequence[str]
    scratch: Path

    def read(self, path: Path) -> Source:
        files = files_at(path, self.scratch)
        kinds = {binary_kind(file) for file in files}
        if kinds == {"parquet"}:
            return self._parquet(files)
        if len(files) > 1:
            raise SourceError(
                f"{path} matches {len(files)} files, and only Parquet files are read together. "
                "Join text files of the same columns with cat, and read them from -."
            )
        if kinds == {"database"}:
            raise SourceError(
                f"{self.label} is a database, not a data file. Connect to it instead."
            )
        if kinds == {"workbook"}:
            self.options.refuse(self.label, "delimiter", "encoding")
            rows = sheet_rows(self.label, files[0], self.options.sheet)
            return self._table(
                write_csv(self.label, self.scratch / "sheet.csv", rows), self.options
            )
        self.options.refuse(self.label, "sheet")
        return self._text(decoded(self.label, files[0], self.options.encoding, self.scratch))

    def _parquet(self, files: list[Path]) -> Source:
        self.options.refuse(self.label, *FILE_OPTIONS)
        grid = parquet_grid(self.engine, self.label, files)
        if files[0].parent == self.scratch:
            piped = self.engine.build("piped", sql("FROM {rows}", rows=grid.rows))
            grid = replace(grid, rows=piped, volatile=False)
        return reshape(self.engine, grid, self.options, self.keep)

    def _text(self, text: TextFile) -> Source:
        if not text.last_line.strip():
            raise SourceError(f"{self.label} is empty. Check the export that made it.")
        kind, options = self._kind(text), self.options
        if kind is None:
            return read_delimited(
                self.engine, read_head(text, options), options, self.keep, self.scratch
            )
        options.refuse(self.label, "delimiter", "skip", "header", "columns")
        if kind == "json":
            return reshape(self.engine, json_grid(self.engine, text), options, self.keep)
        if kind == "asc":
            grid = basket_grid(self.engine, self.label, asc_baskets(text))
            source = reshape(self.engine, grid, replace(options, format=None), self.keep)
            return replace(source, notes=("Read as an ARMiner .asc file.",))
        shape = None if options.format == "arff" else options.format
        options = replace(
            options,
            format=shape or ("wide" if options.item is None else None),
            header=True,
            skip=0,
            null=(*options.null, MISSING),
        )
        return self._table(
            write_csv(self.label, self.scratch / "arff.csv", arff_rows(text)), options
        )

    def _table(self, text: TextFile, options: SourceOptions) -> Source:
        """A CSV that we wrote ourselves."""
        head = read_head(text, options, ",")
        return read_delimited(self.engine, head, options, self.keep, self.scratch)

    def _kind(self, text: TextFile) -> str | None:
        """json, arff or asc, or None for delimited text."""
        if self.options.format in ("asc", "arff"):
            return self.options.format
        suffixes = Path(self.label.lower()).suffixes
        if self.options.delimiter is not None or {".csv", ".tsv"} & set(suffixes[-2:]):
            return None
        opening = text.opening()
        by_name = (_SUFFIXES[suffix] for suffix in suffixes[-2:] if suffix in _SUFFIXES)
        by_sign = (kind for kind, sign in _SIGNS.items() if sign.match(opening))
        return next(by_name, None) or next(by_sign, None)
