"""Bring a server's rows into a local DuckDB, so that each format has a single writer."""

import contextlib
import json
import re
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.templates import Sql, commas, literal, name, render, sql

# The types that DuckDB knows by a server's name for them. Any other arrives as text.
_KNOWN = re.compile(
    r"(TINY|SMALL|BIG)?INT(EGER)?|BOOLEAN|REAL|FLOAT|DOUBLE( PRECISION)?|DECIMAL\([\d, ]+\)"
    r"|DATE|TIMESTAMP( WITH(OUT)? TIME ZONE)?|UUID|BLOB|BYTEA|BINARY"
)
_OPEN_DECIMAL = "NUMERIC"  # PostgreSQL's, whose places vary from value to value
_MOST_DIGITS = 38


@contextlib.contextmanager
def in_duckdb(engine: Engine, select: Sql) -> Iterator[tuple[DuckDBEngine, Sql]]:
    """A DuckDB engine, and a SELECT on it that gives the same rows in the same order."""
    if isinstance(engine, DuckDBEngine):
        yield engine, select
        return
    with tempfile.TemporaryDirectory(prefix="armine-") as folder:
        path = Path(folder, "rows.jsonl")
        columns = _download(engine, select, path)
        staged = render(
            "export/staged",
            path=literal(str(path)),
            texts=commas(column.as_text() for column in columns),
            columns=commas(column.as_typed() for column in columns),
        )
        with contextlib.closing(DuckDBEngine.open(None)) as local:
            yield local, staged


class _Column:
    """A column on its way from the server, which notes the digits that its decimals need."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self._element = name, kind.removesuffix("[]")
        self._brackets = kind.removeprefix(self._element)
        self._whole_digits = self._places = 0

    def text(self, value: object) -> object:
        """A value as text, or a list of texts, that DuckDB casts back."""
        if value is None:
            return None
        if isinstance(value, list):
            return [self.text(element) for element in value]
        if isinstance(value, bytes | bytearray):
            return "".join(f"\\x{byte:02X}" for byte in value)
        if isinstance(value, Decimal):
            value = f"{value:f}"
        if self._element == _OPEN_DECIMAL:
            self._make_room(str(value))
        return str(value)

    def _make_room(self, number: str) -> None:
        whole, _, places = number.removeprefix("-").partition(".")
        digits = len(whole) if whole.isdigit() else _MOST_DIGITS + 1  # no decimal holds infinity
        self._whole_digits = max(self._whole_digits, digits)
        self._places = max(self._places, len(places))

    def as_text(self) -> Sql:
        return sql("{c} := {t}", c=name(self.name), t=literal("VARCHAR" + self._brackets))

    def as_typed(self) -> Sql:
        kind = Sql(self._local_type() + self._brackets)
        return sql("CAST({c} AS {kind}) AS {c}", c=name(self.name), kind=kind)

    def _local_type(self) -> str:
        if self._element == _OPEN_DECIMAL and self._whole_digits + self._places <= _MOST_DIGITS:
            return f"DECIMAL({_MOST_DIGITS}, {self._places})"
        return self._element if _KNOWN.fullmatch(self._element) else "VARCHAR"


def _download(engine: Engine, select: Sql, path: Path) -> list[_Column]:
    columns = [_Column(column, kind) for column, kind in engine.columns(select).items()]
    with path.open("w", encoding="utf-8") as file:
        for row in (row for batch in engine.stream(select) for row in batch):
            record = {c.name: c.text(value) for c, value in zip(columns, row, strict=True)}
            file.write(json.dumps(record) + "\n")
    return columns
