"""The options that say what to read and how. The command line imports this, so it stays light."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from armine_sql.errors import OptionError
from armine_sql.options.declare import option

FORMATS = ("long", "baskets", "onehot", "wide", "asc", "arff")
FILE_OPTIONS = ("delimiter", "encoding", "sheet", "skip", "header", "columns")

_WHAT = "What to mine"
_HOW = "Reading files and wide tables"
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class SourceOptions:
    table: str | None = option(
        None,
        "The table or view to mine. By default 'transactions', else the only table.",
        metavar="NAME",
        group=_WHAT,
    )
    query: str | None = option(None, "A SELECT to mine instead.", metavar="SQL", group=_WHAT)
    tid: tuple[str, ...] = option(
        (),
        "The column that identifies a basket. Repeat it for a key of several columns.",
        metavar="COLUMN",
        group=_WHAT,
    )
    item: str | None = option(
        None, "The column that holds an item, or a list of them.", metavar="COLUMN", group=_WHAT
    )
    format: str | None = option(
        None,
        f"The shape of the data: {', '.join(FORMATS)}. Inferred where there is no doubt.",
        metavar="SHAPE",
        group=_HOW,
    )
    delimiter: str | None = option(
        None,
        "What separates the fields of a text file, such as ';', tab or space.",
        metavar="TEXT",
        group=_HOW,
    )
    encoding: str | None = option(
        None,
        "A text file's encoding, such as cp1252. By default UTF-8.",
        metavar="NAME",
        group=_HOW,
    )
    sheet: str | None = option(None, "The sheet of a workbook.", metavar="NAME", group=_HOW)
    skip: int | None = option(
        None, "Leave out this many lines at the top of a file.", metavar="N", group=_HOW
    )
    header: bool | None = option(
        None, "Whether the first row of a file holds column names.", group=_HOW
    )
    columns: str | None = option(
        None,
        "Column names, with commas between them, for a file that has no header.",
        metavar="NAMES",
        group=_HOW,
    )
    null: tuple[str, ...] = option(
        (), "A mark for a missing value, such as '?'. Repeatable.", metavar="TEXT", group=_HOW
    )
    decimal: str | None = option(
        None, "The decimal mark, '.' or ',', where 1,234 is ambiguous.", metavar="MARK", group=_HOW
    )
    ignore: tuple[str, ...] = option(
        (), "A column to make no items of, such as an id. Repeatable.", metavar="COLUMN", group=_HOW
    )
    bins: tuple[str, ...] = option(
        (),
        "Cut a column's numbers into ranges: age=width:4, age=frequency:4, age=22,65 or "
        "age=young,22,adult,65,senior. The column * is every numeric one. Repeatable.",
        metavar="SPEC",
        group=_HOW,
    )

    def __post_init__(self) -> None:
        if isinstance(self.columns, Iterable) and not isinstance(self.columns, str):
            self._set("columns", ",".join(_texts("columns", self.columns)))
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default == ():
                self._set(field.name, _texts(field.name, value))
            elif not isinstance(value, field.type):  # type: ignore[arg-type]
                raise OptionError(f"{field.name} takes {field.type}, not {value!r}.")
        if self.format is not None:
            self._set("format", _format(self.format))
        if self.delimiter is not None:
            self._set("delimiter", _delimiter(self.delimiter))
        self._check_encoding()
        self._check_combinations()

    @property
    def column_names(self) -> list[str]:
        return [name.strip() for name in self.columns.split(",")] if self.columns else []

    def named_columns(self, keep: Iterable[str]) -> list[str]:
        """The columns that options name, and that the data must therefore have."""
        item = [] if self.item is None else [self.item]
        return [*self.tid, *item, *self.ignore, *keep]

    def refuse(self, source: str, *keys: str) -> None:
        """An option that means nothing for this source is an error, not passed over."""
        for key in keys:
            if getattr(self, key) is not None:
                raise OptionError(f"--{key} does not apply to {source}. Leave it out.")

    def _set(self, key: str, value: object) -> None:
        object.__setattr__(self, key, value)

    def _check_encoding(self) -> None:
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            raise OptionError(
                f"--encoding {self.encoding} is not known. Try cp1252, latin-1 or utf-16."
            ) from None

    def _check_combinations(self) -> None:
        if self.table is not None and self.query is not None:
            raise OptionError("--table and --query both say what to mine. Give one of them.")
        if self.query is not None and not self.query.strip():
            raise OptionError("--query is empty. Give a SELECT.")
        if self.skip is not None and self.skip < 0:
            raise OptionError(f"--skip {self.skip} is negative. Give a number of lines.")
        if self.decimal not in (None, ".", ","):
            raise OptionError(f"--decimal {self.decimal} is no decimal mark. Give '.' or ','.")
        if self.item is not None and self.bins:
            raise OptionError("--bins is for wide tables, which have no --item. Give one of them.")
        if self.item is not None and self.format in ("onehot", "wide", "asc", "arff"):
            raise OptionError(f"--format {self.format} has no item column. Leave out --item.")
        if self.bins and self.format not in (None, "wide", "arff"):
            raise OptionError(f"--bins is for wide tables, not for --format {self.format}.")


def _texts(key: str, value: Any) -> tuple[str, ...]:
    if value is None:
        return ()
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
    texts: tuple[Any, ...] = tuple(value) if several else (value,)
    if not all(isinstance(text, str) for text in texts):
        raise OptionError(f"{key} takes a string or a list of strings, not {value!r}.")
    return texts


def _format(text: str) -> str:
    shape = text.lower().replace("-", "")
    if shape not in FORMATS:
        raise OptionError(
            f"--format {text} is not a shape of data. Choose from {', '.join(FORMATS)}; "
            "CSV, Parquet and the like are recognised without it."
        )
    return shape


def _delimiter(text: str) -> str:
    delimiter = _DELIMITER_NAMES.get(text.lower(), text)
    if len(delimiter) != 1 or delimiter in '"\r\n\0':
        raise OptionError(f"--delimiter {text!r} must be one character, or tab or space.")
    return delimiter
