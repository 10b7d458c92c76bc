"""A script for DuckDB: one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from armine_sql.engines.duckdb.dialect import DuckDBDialect
from armine_sql.engines.publication import OWN_PREFIX, Publication
from armine_sql.engines.script import Script
from armine_sql.templates import Sql, literal, sql

_MOST_SLOTS = 2**22 - 5


class DuckDBScript(Script):
    has_snapshots = True

    def __init__(self) -> None:
        super().__init__(DuckDBDialect())
        self._variables = [f"{OWN_PREFIX}check"]

    def number(self, step: str, select: Sql) -> Sql:
        """A variable binds as a constant, which bitstring_agg and perfect hashing need."""
        variable = f"{OWN_PREFIX}{step}_{len(self._variables)}"
        self._variables.append(variable)
        self._write("set", variable=variable, value=super().number(step, select))
        return sql("getvariable({variable})", variable=literal(variable))

    def array_slots(self) -> int:
        return _MOST_SLOTS

    @contextmanager
    def dense_keys(self, keys: int) -> Iterator[None]:
        before = self.number("bits", sql("SELECT current_setting('perfect_ht_threshold')"))
        self._write("key_bits", bits=(keys + 2).bit_length())
        yield
        self._write("key_bits", bits=before)

    def publish(self, publication: Publication) -> None:
        super().publish(publication)
        self._write("reset", variables=self._variables)
