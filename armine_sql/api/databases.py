"""Open the database that a call works in, and the one that keeps what it publishes."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from armine_sql.credentials import masked
from armine_sql.engines.base import Engine, Listener
from armine_sql.engines.connecting import connect, data_file, is_spark_frame
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import OptionError, blaming
from armine_sql.export.target import as_path, writing
from armine_sql.options.mining import MiningOptions, Options

PathLike = str | os.PathLike[str]
Outcome = TypeVar("Outcome")


def publishing(
    con: object,
    source: object,
    save: PathLike | None,
    show_sql: bool | Listener,
    options: Options,
    work: Callable[[Engine, object], Outcome],
) -> tuple[Engine, Outcome]:
    """Do some work on the engine and the source. Give an engine that reads what it published."""
    saved, mining = _file_to_save(con, save), options.mining
    engine, source = open_engine(con, source, read_only=saved is not None)
    try:
        engine.on_sql = _listener(show_sql)
        typed = {key: getattr(mining, key) for key in ("filter", "value", "by")}
        with (
            blaming(query=options.source.query, **typed),
            engine.workspace(),
            _saving(engine, saved),
        ):
            outcome = work(engine, source)
            engine.on_sql = None
        if saved and isinstance(con, str | os.PathLike):
            engine.close()  # the source was open read-only, and is needed no more
            engine = connect(saved)
        if con is None or isinstance(con, str | os.PathLike):  # the database is ours to limit
            engine.limit_resources(mining.memory_limit, mining.threads)
    except BaseException:
        engine.close()
        raise
    return engine, outcome


def open_to_read(con: object, memory_limit: str | None, threads: int | None) -> Engine:
    """An engine that keeps to these limits until it is closed."""
    checked = MiningOptions(memory_limit=memory_limit, threads=threads)
    engine = connect(con, read_only=True)
    try:
        engine.limit_resources(checked.memory_limit, checked.threads)
    except BaseException:
        engine.close()
        raise
    return engine


def open_engine(con: object, source: object, *, read_only: bool) -> tuple[Engine, object]:
    """The engine and the source. A data file in the place of `con` is mined in memory."""
    if is_spark_frame(con) and source is None:
        return connect(getattr(con, "sparkSession", None)), con
    file = data_file(con)
    if file is None:
        return connect(con, read_only=read_only), source
    if source is not None:
        raise OptionError(f"{file} is a data file, and so the source. Leave out the other source.")
    return connect(None), file


def _listener(show_sql: bool | Listener) -> Listener | None:
    show = show_sql if callable(show_sql) else lambda statement: print(f"{statement};\n")
    return (lambda statement: show(masked(statement))) if show_sql else None


def _file_to_save(con: object, save: PathLike | None) -> Path | None:
    if save is None:
        return None
    with writing(path := as_path(save)):
        if path.exists() and not is_database(path):
            raise OptionError(f"--save {path} is not a DuckDB file. Name one, or a new file.")
    if not path.parent.is_dir():
        raise OptionError(f"--save {path} is in a folder that does not exist. Make it first.")
    is_source = isinstance(con, str | os.PathLike) and Path(con).resolve() == path.resolve()
    return None if is_source else path


def _saving(engine: Engine, path: Path | None) -> contextlib.AbstractContextManager[object]:
    if path is None:
        return contextlib.nullcontext()
    if not isinstance(engine, DuckDBEngine):
        raise OptionError("--save is for DuckDB. On a server, choose a schema with --into.")
    return engine.saving_to(path)
