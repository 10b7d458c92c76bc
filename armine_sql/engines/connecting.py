"""Choose the engine for a connection, a path or a URL."""

import os
from pathlib import Path

import duckdb

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import OptionError, SourceError
from armine_sql.sources.files import is_database


def data_file(con: object) -> Path | None:
    """The path, if `con` names a file of data and not a database."""
    if not isinstance(con, str | os.PathLike) or con == ":memory:" or "://" in str(con):
        return None
    path = Path(con)
    return None if is_database(path) or _is_named_as_database(path) else path


def connect(con: object, *, read_only: bool = False) -> Engine:
    if isinstance(con, duckdb.DuckDBPyConnection):
        return DuckDBEngine(con)
    if con is None or (isinstance(con, str) and con == ":memory:"):
        return DuckDBEngine.open(None)
    if isinstance(con, str | os.PathLike):
        return _open_file(Path(con), read_only=read_only)
    raise OptionError(
        f"The first argument is a connection, a path or a URL, not a {type(con).__name__}. "
        "To mine a frame or a list in memory, call mine(None, data, ...)."
    )


def _open_file(path: Path, *, read_only: bool) -> DuckDBEngine:
    if not path.exists():
        raise SourceError(f"There is no file {path}. Check the path.")
    if not is_database(path):
        raise SourceError(
            f"{path} is not a DuckDB database, so it holds no results. "
            "Keep a run's results with `armine-sql run ... --save FILE`, and read that file."
        )
    return DuckDBEngine.open(path, read_only=read_only)


def _is_named_as_database(path: Path) -> bool:
    return path.suffix.lower() in (".duckdb", ".ddb") and not path.exists()
