"""The first records of a delimited file, and the delimiter that splits them."""

import re
from bisect import bisect
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, dropwhile, islice, takewhile
from pathlib import Path

import duckdb

from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.files.text import Record, TextFile, path_literal
from armine_sql.templates import render

_DELIMITERS = "\t;|,"  # a comma comes last, since it also turns up in numbers and names
_QUOTED = re.compile(r'(?<![^\t;|, \n])"(?:[^"]|"")*"')
_SEPARATING_COMMA = re.compile(r"(?<!\d),(?! )|,(?![\d ])")  # as in neither 2,5 nor "Milk, whole"
_SAMPLE_CHARACTERS = 400_000


@dataclass(frozen=True)
class Head:
    """The top of a file."""

    text: TextFile
    delimiter: str
    records: list[Record]  # from the file's first line on, blank ones too

    @cached_property
    def body(self) -> list[Record]:
        return [record for record in self.records if any(record.cells)]

    @cached_property
    def rows(self) -> list[list[str]]:
        return [record.cells for record in self.body]

    def below(self, record: Record) -> list[list[str]]:
        """The later rows, less repeats of this one, and of any title that is repeated with it."""
        later = [row for line, row in self.body if line > record.line]
        repeats = self.rows[: len(self.rows) - len(later)] if record.cells in later else []
        return [row for row in later if row not in repeats]

    def follows_gap(self, record: Record) -> bool:
        position = self.records.index(record)
        return position > 0 and not any(self.records[position - 1].cells)

    def fault(self, record: Record, problem: str) -> SourceError:
        return self.text.fault(record.line, self.delimiter.join(record.cells), problem)


def read_head(text: TextFile, delimiter: str | None) -> Head:
    lines = _first_lines(text)
    delimiter = delimiter or _find_delimiter(text, lines)
    records = list(takewhile(lambda record: record.line <= len(lines), text.records(delimiter)))
    if delimiter == " ":
        records = [Record(record.line, record.filled) for record in records]
    head = Head(text, delimiter, records)
    if not head.body:
        below = f" below line {text.skipped}" if text.skipped else ""
        raise SourceError(f"{text.name} has no data{below}. Check the file.")
    return head


def _first_lines(text: TextFile) -> list[str]:
    lines = list(islice(text.lines(), text.skipped + evidence.SAMPLE_ROWS))
    fitting = bisect(list(accumulate(map(len, lines))), _SAMPLE_CHARACTERS)
    return lines[: max(fitting, text.skipped + evidence.FEWEST_ROWS)]


def _find_delimiter(text: TextFile, first: list[str]) -> str:
    lines = [line.strip(" ") for line in _QUOTED.sub("q", "".join(first)).split("\n") if line]
    lower_half = "\n".join(lines[len(lines) // 2 :])  # clear of any title
    if " " in lower_half and re.fullmatch(r"[0-9 \n]+", lower_half):
        return " "
    if marks := evidence.separators(lines, _DELIMITERS):
        return marks[0] if len(marks) == 1 else _choose(text, lines, marks)
    if not any(" " in line for line in lines):
        return ","
    if ".dat" in Path(text.name.lower()).suffixes:
        return " "
    raise SourceError(
        f"{text.name} has no commas, semicolons or tabs. If spaces separate its fields, give "
        "--delimiter space; if each line is one field, --delimiter comma."
    )


def _choose(text: TextFile, lines: list[str], marks: list[str]) -> str:
    """DuckDB's sniffer finds the mark that makes a table. It knows nothing of ragged lines."""
    split = [line for line in dropwhile(lambda line: marks[0] not in line, lines) if line]
    everywhere = {mark for mark in marks if all(mark in line for line in split)}
    if "\t" in everywhere:
        return "\t"
    if everywhere - {","} and not any(map(_SEPARATING_COMMA.search, split)):
        split, everywhere = [line.replace(",", "") for line in split], everywhere - {","}
    sample = text.scratch / "sample"
    sample.write_text("\n".join(split) + "\n", encoding="utf-8")
    with suppress(duckdb.Error), duckdb.connect() as aside:
        sniff = render("sources/files#sniff", path=path_literal(sample))
        for (mark,) in aside.execute(sniff.text).fetchall():
            if everywhere == {mark} or (mark == "," and everywhere == {",", "|"}):
                return str(mark)
    number, line = next((n, line) for n, line in enumerate(text.lines(), 1) if marks[1] in line)
    choice = f"fields could be separated by {marks[0]!r} or by {marks[1]!r}"
    raise text.fault(number, line, f"{choice}. Say which with --delimiter.")
