"""Choose the engine for a connection, a path or a URL."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import duckdb

from armine_sql.engines.base import Engine
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import EngineError, OptionError, SourceError

_SCHEMES = {"postgresql": "postgres", "postgres": "postgres", "sc": "spark"}
_LAKE = "ducklake:"


def is_address(con: object) -> bool:
    """Whether this names a server or a lake, and not a file."""
    return "://" in str(con) or str(con).startswith(_LAKE)


def data_file(con: object) -> Path | None:
    """The path, if `con` names a file of data and not a database."""
    if not isinstance(con, str | os.PathLike) or con == ":memory:" or is_address(con):
        return None
    path = Path(con)
    is_new_database = path.suffix.lower() in (".duckdb", ".ddb") and not path.exists()
    return None if is_database(path) or is_new_database else path


def connect(con: object, *, read_only: bool = False) -> Engine:
    # The second is the `session` of a dbt Python model.
    if isinstance(con, duckdb.DuckDBPyConnection) or _is_a(con, "dbt", "DuckDBCursorWrapper"):
        return DuckDBEngine(cast(duckdb.DuckDBPyConnection, con))
    if con is None or (isinstance(con, str) and con == ":memory:"):
        return DuckDBEngine.open(None)
    if isinstance(con, str) and con.startswith(_LAKE):
        return DuckDBEngine.open_lake(con, read_only=read_only)
    if isinstance(con, str) and "://" in con:
        return _open_url(con)
    if _is_a(con, "psycopg", "Connection"):
        return cast(Engine, _server("postgres")(con))
    if _is_a(con, "pyspark", "SparkSession"):
        return cast(Engine, _server("spark")(con))
    if isinstance(con, str | os.PathLike):
        return _open_file(Path(con), read_only=read_only)
    raise OptionError(
        f"The first argument is a connection, a path or a URL, not a {type(con).__name__}. "
        "To mine a frame or a list in memory, call mine(None, data, ...)."
    )


def is_spark_frame(con: object) -> bool:
    return _is_a(con, "pyspark", "DataFrame")


def _is_a(con: object, package: str, kind: str) -> bool:
    """isinstance, without importing the package."""
    return any(
        base.__module__.partition(".")[0] == package and base.__name__ == kind
        for base in type(con).__mro__
    )


def _open_url(url: str) -> Engine:
    extra = _SCHEMES.get(url.partition("://")[0])
    if extra is None:  # the URL is not repeated, since it may hold a password
        raise OptionError(
            "A URL starts with postgresql:// or sc://. Download any other data to a file first."
        )
    return cast(Engine, _server(extra).open(url))


def _server(extra: str) -> Any:
    """The engine's class. Its driver is an extra, and slow to import."""
    try:
        module = import_module(f"armine_sql.engines.{extra}.engine")
        return getattr(module, f"{extra.title()}Engine")
    except ImportError as error:
        raise EngineError(
            f"This engine needs a driver. Install it with: pip install 'armine-sql[{extra}]'"
        ) from error


def _open_file(path: Path, *, read_only: bool) -> DuckDBEngine:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a long name)
        raise SourceError(f"There is no file {path}. Check the path.")
    if not is_database(path):
        raise SourceError(
            f"{path} is not a DuckDB database, so it holds no results. "
            "Keep a run's results with `armine-sql run ... --save FILE`, and read that file."
        )
    return DuckDBEngine.open(path, read_only=read_only)
