"""Text files: decode one, read its records, and write one that DuckDB can take as it is."""

import bz2
import codecs
import csv
import glob
import gzip
import json
import lzma
import re
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from unicodedata import normalize

from armine_sql.errors import SourceError
from armine_sql.sources.source import excerpt
from armine_sql.templates import Sql, literal

LineTest = Callable[[int, str], object]  # takes a line's number and its text
BLANK = "\n\t ,;|"  # all that a blank row holds
_CHUNK = 1 << 16  # small enough to stay in the cache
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
    scratch: Path  # a folder for copies
    has_quotes: bool = False
    has_indented_quotes: bool = False  # DuckDB takes a quote after two spaces for plain text
    last_line: str = ""  # of those that are not blank
    delimiter: str | None = None  # if we wrote it ourselves
    skipped: int = 0  # the first lines, which read as blank
    emptied: int = 0  # other lines that we made blank, so that the rest keep their numbers
    notes: tuple[str, ...] = ()  # what was left out

    def lines(self) -> Iterator[str]:
        with self.path.open(encoding="utf-8") as file:
            yield from ("\n" for _ in islice(file, self.skipped))
            yield from file

    def opening(self) -> str:
        with self.path.open(encoding="utf-8") as file:
            return file.read(_CHUNK)

    def find_lines(self, pattern: str, starts: str, word: str) -> Iterator[str]:
        """The lines that match as a whole. Each starts with one of `starts`, or holds `word`."""
        whole_line = re.compile(f"\n({pattern})\r?(?=\n)")
        start = re.compile(b"\n[%b]" % re.escape(starts.encode()))
        with self.path.open("rb") as file:
            list(islice(file, self.skipped))
            while chunk := file.read(_CHUNK) + file.readline():
                lines = b"\n%b\n" % chunk.removesuffix(b"\n")
                if word.encode() in lines or start.search(lines):
                    yield from whole_line.findall(lines.decode())

    def without(self, is_unwanted: LineTest, what: Callable[[int], str]) -> "TextFile":
        """A copy in which the unwanted lines are blank. `what` describes so many of them."""
        copy, count = self.scratch / f"less_{self.path.stem[-99:]}", 0
        with copy.open("w", encoding="utf-8", newline="") as file:
            for number, line in enumerate(self.lines(), 1):
                count += (is_dropped := bool(is_unwanted(number, line)))
                file.write("\n" if is_dropped else line)
        plain = decoded(self.name, copy, None, self.scratch)
        notes = (*self.notes, f"Left out {what(count)}.") if count else self.notes
        return replace(plain, skipped=self.skipped, emptied=self.emptied + count, notes=notes)

    def noting(self, note: str) -> "TextFile":
        return replace(self, notes=(*self.notes, note))

    def fault(self, number: int, line: str, problem: str) -> SourceError:
        return SourceError(f"{self.name}, line {number}, {excerpt(line.strip())}: {problem}")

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
            raise self.fault(
                line,
                next(islice(self.lines(), line - 1, None)),
                f"a quote does not close at the end of its field ({error}). Close it, and write "
                'a quote inside a field as "". If the line is a title, give --skip.',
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
    is_plain = opener is open and codec == "utf-8-sig" and not head.startswith(codecs.BOM_UTF8)
    copy = scratch / f"plain_{path.stem[-99:]}"
    try:
        with opener(path, "rt", encoding=codec) as file:
            text = _survey(TextFile(label, path, scratch), file)
            if is_plain and getattr(file, "newlines", None) in (None, "\n", "\r\n"):
                return text
            file.seek(0)
            with copy.open("w", encoding="utf-8", newline="") as plain:
                shutil.copyfileobj(file, plain, _CHUNK)
    except UnicodeError:
        raise SourceError(
            f"{label} is not {encoding or 'UTF-8'} text. Give its encoding: --encoding cp1252 for "
            "a CSV from Excel in the West, utf-16 for Excel's Unicode text."
        ) from None
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise SourceError(f"{label} is damaged or cut short ({error}). Fetch it again.") from None
    return replace(text, path=copy)


def write_csv(label: str, scratch: Path, step: str, rows: Iterable[Sequence[str]]) -> TextFile:
    with (scratch / step).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return decoded(label, scratch / step, None, scratch)


def write_lists(scratch: Path, lists: Iterable[Sequence[object]]) -> Sql:
    """The path of a new file with one JSON array a line."""
    with (scratch / "lists").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(values) + "\n" for values in lists)
    return path_literal(scratch / "lists")


def path_literal(path: Path) -> Sql:
    """A path that means this one file, although DuckDB would expand * and [ in it."""
    return literal(glob.escape(str(path.absolute())))


def _survey(text: TextFile, file: IO[str]) -> TextFile:
    quotes, indented, last = False, False, ""
    while chunk := file.read(_CHUNK) + file.readline():
        if "\0" in chunk:
            raise SourceError(
                f"{text.name} holds NUL characters, so it is not plain text. If it is UTF-16, "
                "give --encoding utf-16-le; else save it as CSV, Parquet, JSON or xlsx."
            )
        if '"' in chunk:
            quotes, indented = True, indented or '  "' in chunk
        last = chunk.rstrip(BLANK).rpartition("\n")[2] or last
    return replace(text, has_quotes=quotes, has_indented_quotes=indented, last_line=last)
