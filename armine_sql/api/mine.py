"""mine(), and opening what it left."""

from collections.abc import Callable
from typing import Any

from armine_sql.api.databases import PathLike, open_to_read, publishing
from armine_sql.api.pipeline import mine_and_publish
from armine_sql.api.result import Result
from armine_sql.engines.base import Engine, Listener
from armine_sql.errors import OptionError
from armine_sql.mining.job import Progress
from armine_sql.options.mining import DEFAULT_SCHEMA, Options
from armine_sql.store.stored import Stored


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

    def run(engine: Engine, opened: object) -> str:
        mine_and_publish(engine, opened, parsed, on_progress)
        engine.on_sql = None
        return Stored(engine, parsed.mining.into).run_started()

    engine, started = publishing(con, source, save, show_sql, parsed, run)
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
