"""The first records of a delimited file, and the delimiter that splits them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TypeVar

from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.text import Record, TextFile

SAMPLE_ROWS = 1000
SAMPLE_CELLS = 200_000
_DELIMITERS = "\t;|,"  # a comma comes last, since it also turns up in numbers and names
_QUOTED = re.compile(r'(?<![^\t;|, \n])"(?:[^"]|"")*"')

_T = TypeVar("_T")


@dataclass(frozen=True)
class Head:
    """The top of a file."""

    text: TextFile
    delimiter: str
    records: list[Record]  # from the file's first line on, blank ones too
    start: int  # how many of them are known not to be data

    @cached_property
    def body(self) -> list[Record]:
        return [record for record in self.records[self.start :] if any(record.cells)]

    @cached_property
    def rows(self) -> list[list[str]]:
        return [record.cells for record in self.body]

    def position(self, record: Record) -> int:
        return self.records.index(record)

    def follows_gap(self, record: Record) -> bool:
        """Whether the record above this one is blank."""
        position = self.position(record)
        return position > 0 and not any(self.records[position - 1].cells)


def read_head(text: TextFile, options: SourceOptions, delimiter: str | None = None) -> Head:
    skip = options.skip or 0
    lines = _first(islice(text.lines(), skip, None), lambda line: len(line) // 4)
    if lines and lines[0].startswith("```"):
        raise SourceError(f"{text.name} is wrapped in a ``` code fence. Remove those two lines.")
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0])):  # Excel's convention
        delimiter, skip = declared[1], skip + 1
    delimiter = delimiter or options.delimiter or _find_delimiter(text, lines)
    records = _first(text.records(delimiter), lambda record: len(record.cells), more=skip)
    if delimiter == " ":
        records = [Record(record.line, record.filled) for record in records]
    head = Head(text, delimiter, records, sum(record.line <= skip for record in records))
    if not head.body:
        below = f" below line {skip}" if skip else ""
        raise SourceError(f"{text.name} has no data{below}. Check the file.")
    return head


def commonest(numbers: Iterable[int]) -> tuple[int, float]:
    """The commonest number, and its share."""
    counts = Counter(numbers)
    [(number, times)] = counts.most_common(1)
    return number, times / counts.total()


def _first(things: Iterator[_T], cells: Callable[[_T], int], more: int = 0) -> list[_T]:
    taken, size = list(islice(things, more)), 0
    for thing in islice(things, SAMPLE_ROWS):
        taken.append(thing)
        size += cells(thing)
        if size > SAMPLE_CELLS and len(taken) > more + 20:
            break
    return taken


def _find_delimiter(text: TextFile, first_lines: list[str]) -> str:
    lines = [line.strip(" ") for line in _QUOTED.sub("q", "".join(first_lines)).split("\n")]
    lines = [line for line in lines if line.strip()]
    if not lines:
        return ","
    lower_half = "\n".join(lines[len(lines) // 2 :])  # clear of any title
    if " " in lower_half and re.fullmatch(r"[0-9 \n]+", lower_half):
        return " "
    reach = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    even = {mark: commonest(line.count(mark) for line in lines) for mark in _DELIMITERS}
    best, second, *_ = sorted(_DELIMITERS, key=lambda mark: (-reach[mark], -even[mark][1]))
    if not reach[best]:
        return _lone_field_delimiter(text, lines)
    splits_evenly = even[best][0] > 0 and even[best][1] >= 0.8
    if not splits_evenly and reach[second] * 2 > reach[best]:
        raise SourceError(
            f"The fields of {text.name} could be separated by {best!r} or by {second!r}. "
            "Say which with --delimiter."
        )
    return best


def _lone_field_delimiter(text: TextFile, lines: list[str]) -> str:
    """With no other separator in sight, a space may part two items or two words of one."""
    if not any(" " in line for line in lines):
        return ","
    if ".dat" in Path(text.name.lower()).suffixes:
        return " "
    raise SourceError(
        f"{text.name} has no commas, semicolons or tabs. If spaces separate its fields, give "
        "--delimiter space; if each line is one field, --delimiter comma."
    )
