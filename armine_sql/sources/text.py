"""Text files: decode one, read its records, and write one that DuckDB can take as it is."""

import bz2
import codecs
import csv
import gzip
import json
import lzma
import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, NamedTuple
from unicodedata import normalize

from armine_sql.errors import SourceError

_CHUNK = 1 << 20
_OPENERS: dict[bytes, Callable[..., IO[Any]]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY&SY": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}


class Record(NamedTuple):
    line: int
    cells: list[str]  # trimmed

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class TextFile:
    """Valid UTF-8 with no BOM and one kind of line end, and what a pass over it showed."""

    name: str
    path: Path
    has_quotes: bool
    has_indented_quotes: bool  # DuckDB takes a quote after two spaces for plain text
    first_line_recurs: bool
    last_line: str

    def lines(self) -> Iterator[str]:
        with self.path.open(encoding="utf-8") as file:
            yield from file

    def opening(self) -> str:
        with self.path.open(encoding="utf-8") as file:
            return file.read(_CHUNK // 16)

    def records(self, delimiter: str) -> Iterator[Record]:
        """Every record, blank ones too, with the line on which it starts."""
        after_quote = re.compile(f'" +(?={re.escape(delimiter)}|$)')
        lines = (after_quote.sub('"', line) for line in self.lines())
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                yield Record(line, [tidy(cell) for cell in cells])
                line = reader.line_num + 1
        except csv.Error as error:
            raise SourceError(
                f"{self.name}, line {line}: a quote does not close at the end of its field "
                f'({error}). Close it, and write a quote inside a field as "".'
            ) from None


def tidy(cell: str) -> str:
    """The same text whatever spaces surround it and however its accents are stored."""
    return normalize("NFC", cell.lstrip("\ufeff").strip().replace("\u00a0", " "))


def decoded(label: str, path: Path, encoding: str | None, scratch: Path) -> TextFile:
    """The file itself if DuckDB can read it as it is, else a plain copy in `scratch`."""
    codec = codecs.lookup(encoding or "utf-8").name
    codec = "utf-8-sig" if codec == "utf-8" else codec
    with path.open("rb") as raw:
        head = raw.read(10)
    opener = next((how for magic, how in _OPENERS.items() if head.startswith(magic)), open)
    copy = scratch / "decoded.txt"
    try:
        with opener(path, "rt", encoding=codec) as file:
            text = _survey(label, path, file)
            line_ends = getattr(file, "newlines", None)
            is_plain = (
                opener is open and codec == "utf-8-sig" and not head.startswith(codecs.BOM_UTF8)
            )
            if is_plain and line_ends in (None, "\n", "\r\n"):
                return text
            file.seek(0)
            with copy.open("w", encoding="utf-8", newline="") as plain:
                shutil.copyfileobj(file, plain, _CHUNK)
    except UnicodeError:
        raise _wrong_encoding(label, encoding) from None
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise SourceError(f"{label} is damaged or cut short ({error}). Fetch it again.") from None
    return replace(text, path=copy)


def write_csv(label: str, path: Path, rows: Iterable[Sequence[str]]) -> TextFile:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return decoded(label, path, None, path.parent)


def write_lists(path: Path, lists: Iterable[Sequence[object]]) -> Path:
    """One JSON array a line."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(values) + "\n" for values in lists)
    return path


def _survey(label: str, path: Path, file: IO[str]) -> TextFile:
    first = last = file.readline()
    quotes, indented, recurs = '"' in first, False, False
    _refuse_nul(label, first)
    while chunk := file.read(_CHUNK) + file.readline():
        _refuse_nul(label, chunk)
        if '"' in chunk:
            quotes, indented = True, indented or '  "' in chunk
        recurs = recurs or first in chunk
        last = chunk.rstrip("\n\t ,;").rpartition("\n")[2] or last
    return TextFile(label, path, quotes, indented, recurs, last)


def _refuse_nul(label: str, text: str) -> None:
    if "\0" in text:
        raise SourceError(
            f"{label} holds NUL characters, so it is not plain text. If it is UTF-16, give "
            "--encoding utf-16-le; else save it as CSV, Parquet, JSON or xlsx."
        )


def _wrong_encoding(label: str, encoding: str | None) -> SourceError:
    return SourceError(
        f"{label} is not {encoding or 'UTF-8'} text. Give its encoding: --encoding cp1252 for "
        "a CSV from Excel in the West, utf-16 for Excel's Unicode text."
    )
