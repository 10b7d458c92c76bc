"""mine(), and opening what it left."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from armine_sql.api.pipeline import mine_and_publish
from armine_sql.api.result import Result
from armine_sql.credentials import masked
from armine_sql.engines.base import Engine, Listener
from armine_sql.engines.connecting import connect, data_file, is_spark_frame
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import OptionError, blaming
from armine_sql.export.target import as_path, writing
from armine_sql.mining.job import Progress
from armine_sql.options.mining import DEFAULT_SCHEMA, MiningOptions, Options
from armine_sql.store.stored import Stored

PathLike = str | os.PathLike[str]


def mine(
    con: object,
    source: object = None,
    *,
    save: PathLike | None = None,
    show_sql: bool | Listener = False,
    on_progress: Callable[[Progress], None] | None = None,
    **options: Any,
) -> Result:
    """Find frequent itemsets and association rules, and publish them as views.

    `con` is a connection, a server's URL, the path of a DuckDB file or of a data file, or None
    for a new database in memory. `source` is a table's name, a relation, a data frame, a list of
    baskets or a `Path`. `save` keeps the results in that DuckDB file instead. `show_sql` prints
    each statement, or hands it to a function.

    Every option of `armine-sql run` is a keyword: `minsup`, `minconf`, `tid`, `item`, `max_len`,
    `rules=False`, `consequent=["Milk"]` and so on.
    """
    parsed = Options.from_keywords(options)
    if on_progress and not callable(on_progress):
        raise OptionError(f"on_progress takes a function, not {on_progress!r}.")
    saved = _file_to_save(con, save)
    engine, source = open_engine(con, source, read_only=saved is not None)
    try:
        engine.on_sql = _listener(show_sql)
        typed = {key: options.get(key) for key in ("query", "filter", "value", "by")}
        with blaming(**typed), engine.workspace(), _saving(engine, saved):
            mine_and_publish(engine, source, parsed, on_progress)
            engine.on_sql = None
            started = Stored(engine, parsed.mining.into).run_started()
        if saved and isinstance(con, str | os.PathLike):
            engine.close()  # the source was open read-only, and is needed no more
            engine = connect(saved)
        if con is None or isinstance(con, str | os.PathLike):  # the database is ours to limit
            engine.limit_resources(parsed.mining.memory_limit, parsed.mining.threads)
    except BaseException:
        engine.close()
        raise
    return Result(Stored(engine, parsed.mining.into, started))


def open_result(
    con: object,
    into: str = DEFAULT_SCHEMA,
    *,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Result:
    """Whichever run a schema holds, now or later. A file is opened read-only.

    `memory_limit` and `threads` hold until the result is closed.
    """
    stored = Stored(open_to_read(con, memory_limit, threads), into)
    try:
        stored.check()
    except BaseException:
        stored.engine.close()
        raise
    return Result(stored)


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
