"""Bring rows into a local DuckDB: a server's, so that each format has a single writer, or an
answer's, so that it outlives its work tables."""

import contextlib
import json
import re
from collections.abc import Iterator
from decimal import Decimal

from armine_sql.engines.base import Engine
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.settings import setting
from armine_sql.export.columns import Column, columns_of, converted
from armine_sql.export.writers import copy
from armine_sql.scratch import scratch_folder
from armine_sql.templates import Sql, literal, name, render, sql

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
    with scratch_folder() as folder, contextlib.closing(DuckDBEngine.open(None)) as local:
        path, columns = folder / "rows.jsonl", [_Sent(*c) for c in engine.columns(select).items()]
        with path.open("w", encoding="utf-8") as file:
            for row in engine.stream(select):
                record = {c.name: c.text(value) for c, value in zip(columns, row, strict=True)}
                file.write(json.dumps(record) + "\n")
        texts = render("export/files#downloaded", path=str(path), columns=columns)
        yield local, converted(texts, [column.local() for column in columns], "typed")


def in_memory(engine: Engine, select: Sql) -> tuple[Engine, Sql]:
    """Copy the rows, in order, into a new database with the same limits: it, and their table."""
    with scratch_folder() as folder, in_duckdb(engine, select) as (duck, rows):
        path, columns = folder / "answer.parquet", columns_of(duck, rows)
        huge = [column for column in columns if column.is_huge]
        copy(duck, converted(rows, columns, "some_as_text", chosen=huge), path, sql("parquet"))
        copied, memory = render("export/files#parquet", path=str(path)), DuckDBEngine.open(None)
        for key in ("memory_limit", "threads"):
            value = literal(setting(duck.connection, key))
            memory.execute(sql("SET {key} = {value}", key=name(key), value=value))
        return memory, memory.build("answer", converted(copied, columns, "typed"))


class _Sent(Column):
    """A column on its way from the server, which notes the digits that its decimals need."""

    _whole_digits = _places = 0

    def text(self, value: object) -> object:
        """A value as text, or a list of texts, that DuckDB casts back."""
        if value is None:
            return None
        if isinstance(value, list):
            return [self.text(element) for element in value]
        if isinstance(value, bytes | bytearray):
            return "".join(f"\\x{byte:02X}" for byte in value)
        text = f"{value:f}" if isinstance(value, Decimal) else str(value)
        if self.element == _OPEN_DECIMAL:
            whole, _, places = text.removeprefix("-").partition(".")
            digits = len(whole) if whole.isdigit() else _MOST_DIGITS + 1  # infinity fits no decimal
            self._whole_digits = max(self._whole_digits, digits)
            self._places = max(self._places, len(places))
        return text

    def local(self) -> Column:
        kind = self.element if _KNOWN.fullmatch(self.element) else "VARCHAR"
        if self.element == _OPEN_DECIMAL and self._whole_digits + self._places <= _MOST_DIGITS:
            kind = f"DECIMAL({_MOST_DIGITS}, {self._places})"
        return Column(self.name, kind + self.brackets)
