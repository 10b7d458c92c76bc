"""load(): keep a file or a frame in a database, as a plain (tid, item) table."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from armine_sql.engines.connecting import connect, is_address
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import drafted, is_database
from armine_sql.errors import OptionError, blaming
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import loading


def load(
    con: object,
    source: object,
    table: str = "transactions",
    *,
    replace: bool = False,
    filter: str | None = None,
    **options: Any,
) -> loading.Loaded:
    """Store a file, a data frame or a list of baskets as `table`, all or nothing.

    `con` is a DuckDB connection, or the path of a DuckDB file, which is made if need be. The
    options are those of `mine` that say how to read: `tid`, `item`, `query`, `filter` and so on.
    """
    for key in options.keys() - {field.name for field in fields(SourceOptions)}:
        raise OptionError(f"load has no option {key}. See `armine-sql load --help`.")
    reading = SourceOptions(**options)
    data = Path(source) if isinstance(source, str) else source
    with _destination(con) as engine, blaming(filter=filter):
        return loading.load(engine, data, reading, table, replace, filter)


@contextlib.contextmanager
def _destination(con: object) -> Iterator[DuckDBEngine]:
    is_path = isinstance(con, str | os.PathLike)
    if con is None or (is_path and (con == ":memory:" or is_address(con))):
        raise OptionError("load writes into DuckDB. Give a DuckDB file or an open connection.")
    if isinstance(con, str | os.PathLike):
        _check_database(Path(con))
        with drafted(Path(con)) as file, contextlib.closing(DuckDBEngine.open(file)) as opened:
            yield opened
    elif isinstance(engine := connect(con), DuckDBEngine):
        yield engine
    else:
        raise OptionError("load writes into DuckDB. On a server, use the server's own loader.")


def _check_database(path: Path) -> None:
    if path.exists() and not is_database(path):
        raise OptionError(f"{path} is not a DuckDB file. Name the database first, then the data.")
    if not path.parent.is_dir():
        raise OptionError(f"{path} is in a folder that does not exist. Make it first.")
