"""The options that say what to read and how. The command line imports this, so it stays light."""

import argparse
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from armine_sql.errors import OptionError
from armine_sql.options.bins import parse_bins
from armine_sql.options.declare import flag, option

FORMATS = ("long", "baskets", "onehot", "wide", "asc", "arff")
LINE_OPTIONS = ("delimiter", "skip", "skip_footer", "comment", "columns", "header")
FILE_OPTIONS = ("encoding", "sheet", *LINE_OPTIONS)

_what = partial(option, group="What to mine")
_how = partial(option, group="Reading files and wide tables")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class SourceOptions:
    table: str | None = _what(
        None,
        "The table or view to mine. By default 'transactions', else the only table.",
        metavar="NAME",
    )
    query: str | None = _what(
        None, "A SELECT to mine instead. It sees a data file as 'transactions'.", metavar="SQL"
    )
    tid: tuple[str, ...] = _what(
        (),
        "The column that identifies a basket. Repeat it for a key of several columns.",
        metavar="COLUMN",
    )
    item: str | None = _what(
        None, "The column that holds an item, or a list of them.", metavar="COLUMN"
    )
    format: str | None = _how(
        None,
        f"The shape of the data: {', '.join(FORMATS)}. Inferred where there is no doubt.",
        metavar="SHAPE",
    )
    delimiter: str | None = _how(
        None, "What separates the fields of a text file, such as ';', tab or space.", metavar="TEXT"
    )
    list_separator: str | None = _how(
        None, "What separates the items of a list that is typed into one cell.", metavar="TEXT"
    )
    encoding: str | None = _how(
        None, "A text file's encoding, such as cp1252. By default UTF-8.", metavar="NAME"
    )
    sheet: str | None = _how(None, "The sheet of a workbook.", metavar="NAME")
    skip: int | None = _how(None, "Leave out this many lines at the top of a file.", metavar="N")
    skip_footer: int | None = _how(None, "Leave out this many rows at its end.", metavar="N")
    comment: str | None = _how(None, "Leave out the lines that start with this.", metavar="TEXT")
    header: bool | None = _how(None, "Whether the first row of a file holds column names.")
    columns: str | None = _how(
        None,
        "Column names, with commas between them, for a file that has no header.",
        metavar="NAMES",
    )
    null: tuple[str, ...] = _how(
        (), "A mark for a missing value, such as '?'. Repeatable.", metavar="TEXT"
    )
    decimal: str | None = _how(
        None, "The decimal mark, '.' or ',', where 1,234 is ambiguous.", metavar="MARK"
    )
    ignore: tuple[str, ...] = _how(
        (), "A column to make no items of, such as an id. Repeatable.", metavar="COLUMN"
    )
    bins: tuple[str, ...] = _how(
        (),
        "Cut a column's numbers into ranges: age=width:4, age=frequency:4, age=22,65 or "
        "age=young,22,adult,65,senior. The column * is every numeric one. Repeatable.",
        metavar="SPEC",
    )
    taxonomy_options: str | None = _how(
        None, "How to read the file of --taxonomy, as in '--sheet Tree --skip 2'.", metavar="FLAGS"
    )
    items_options: str | None = _how(None, "The same for the file of --items.", metavar="FLAGS")

    def __post_init__(self) -> None:
        if isinstance(self.columns, Iterable) and not isinstance(self.columns, str):
            self._set("columns", ",".join(as_texts("columns", self.columns)))
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default == ():
                self._set(field.name, as_texts(field.name, value))
            elif not isinstance(value, field.type):  # type: ignore[arg-type]
                raise OptionError(f"{field.name} takes {field.type}, not {value!r}.")
        if self.format is not None:
            self._set("format", self.format.lower().replace("-", ""))
        if self.delimiter is not None:
            self._set("delimiter", _DELIMITER_NAMES.get(self.delimiter.lower(), self.delimiter))
        for spec in self.bins:
            parse_bins(spec)
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            advice = "Try cp1252, latin-1 or utf-16."
            raise OptionError(f"--encoding {self.encoding} is not known. {advice}") from None
        self._check_values()

    @property
    def column_names(self) -> list[str]:
        return [name.strip() for name in self.columns.split(",")] if self.columns else []

    def refuse(self, source: str, *keys: str) -> None:
        """An option that means nothing for this source is an error, not passed over."""
        for key in keys:
            if getattr(self, key) is not None:
                raise OptionError(f"{flag(key)} does not apply to {source}. Leave it out.")

    def for_side(self, side: str) -> "SourceOptions":
        """The options for the file of the taxonomy or the items, with the run's --null."""
        own = f"{side}_options"
        parser = argparse.ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
        parser.add_argument("--header", action=argparse.BooleanOptionalAction)
        for key in set(FILE_OPTIONS) - {"header"}:
            parser.add_argument(flag(key), type=int if key.startswith("skip") else str)
        try:
            given, unknown = parser.parse_known_args(shlex.split(getattr(self, own) or ""))
        except (argparse.ArgumentError, ValueError) as error:
            unknown = [str(error)]
        if unknown:
            flags = ", ".join(map(flag, FILE_OPTIONS))
            raise OptionError(f"{flag(own)}: {unknown[0]}? Choose from {flags}.")
        return SourceOptions(**vars(given), null=self.null, decimal=self.decimal)

    def _set(self, key: str, value: object) -> None:
        object.__setattr__(self, key, value)

    def _check_values(self) -> None:
        if self.format not in (None, *FORMATS):
            raise OptionError(
                f"--format {self.format} is not a shape of data. Choose from {', '.join(FORMATS)}; "
                "CSV, Parquet and the like are recognised without it."
            )
        if (mark := self.delimiter) is not None and (len(mark) != 1 or mark in '"\r\n\0'):
            raise OptionError(f"--delimiter {mark!r} must be one character, or tab or space.")
        if self.table is not None and self.query is not None:
            raise OptionError("--table and --query both say what to mine. Give one of them.")
        if self.query is not None and not self.query.strip():
            raise OptionError("--query is empty. Give a SELECT.")
        if min(self.skip or 0, self.skip_footer or 0) < 0:
            raise OptionError("--skip and --skip-footer count lines. Give 0 or more.")
        if self.decimal not in (None, ".", ","):
            raise OptionError(f"--decimal {self.decimal} is no decimal mark. Give '.' or ','.")
        if self.item is not None and self.bins:
            raise OptionError("--bins is for wide tables, which have no --item. Give one of them.")
        if self.item is not None and self.format in ("onehot", "wide", "asc", "arff"):
            raise OptionError(f"--format {self.format} has no item column. Leave out --item.")
        if self.bins and self.format not in (None, "wide", "arff"):
            raise OptionError(f"--bins is for wide tables, not for --format {self.format}.")


def as_texts(key: str, value: Any) -> tuple[str, ...]:
    if value is None:
        return ()
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
    texts: tuple[Any, ...] = tuple(value) if several else (value,)
    if not all(isinstance(text, str) for text in texts):
        raise OptionError(f"{key} takes a string or a list of strings, not {value!r}.")
    return texts
