"""script(): a whole run as SQL text."""

import shlex
from collections.abc import Callable, Iterator
from typing import Any

from armine_sql.api.pipeline import mine_and_publish
from armine_sql.credentials import masked
from armine_sql.engines.duckdb.dbt import DbtMacro
from armine_sql.engines.duckdb.script import DuckDBScript
from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.script import Script
from armine_sql.engines.spark.script import SparkScript
from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.options.mining import Options
from armine_sql.templates import Sql, render
from armine_sql.version import VERSION

# Each itemset of this size has four billion subsets, far past any budget.
LONGEST = 32
_ENGINES: dict[str, Callable[[], Script]] = {
    "duckdb": DuckDBScript,
    "postgres": lambda: Script(PostgresDialect()),
    "spark": SparkScript,
}
_READABLE = ("table", "query", "tid", "item")
_REFUSED = {
    "top": "it searches for a threshold run by run. Give --minsup, or use `armine-sql run`",
    "memory_limit": "its client has the settings. Set the limit there",
    "threads": "its client has the settings. Set the threads there",
}


def script(dialect: str, *, dbt: str | None = None, **options: Any) -> str:
    """The whole run as a script for "duckdb", "postgres" or "spark", which needs no Python.

    The keywords are those of `mine`, and `max_len` is required. `table` or `query` names the
    source. With `dbt`, the text is a dbt macro of that name, and `table` is the model to mine.
    """
    if options.get("minsup") is None and options.get("top") is None:
        raise OptionError("Give --minsup, such as --minsup 1%.")
    parsed = Options.from_keywords(options)
    _check(parsed)
    engine = _engine(dialect, dbt, parsed)
    mine_and_publish(engine, None, parsed, lambda progress: engine.heading(progress.stage))
    given = {"dialect": dialect} | ({"dbt": dbt} if dbt else {}) | parsed.changed()
    told = {"command": _command(given), "has_customer": bool(parsed.mining.customer)}
    header = render("engines/header", version=Sql(VERSION), **told)
    return engine.script(header).text + "\n"


def _check(options: Options) -> None:
    mining = options.mining
    for key in options.changed():
        if key in _REFUSED:
            raise OptionError(f"A script cannot take {flag(key)}: {_REFUSED[key]}.")
        if hasattr(options.source, key) and key not in _READABLE:
            raise OptionError(
                f"A script reads order lines, so {flag(key)} does not apply. "
                "Load the data with `armine-sql load`, or reshape it in --query."
            )
    if mining.max_len is None or mining.max_len > LONGEST:
        raise OptionError(
            f"A script has a fixed number of passes. Give --max-len, from 1 to {LONGEST}."
        )


def _engine(dialect: str, dbt: str | None, options: Options) -> Script:
    if dialect not in _ENGINES:
        raise OptionError(f"--dialect {dialect} is unknown. Choose from {', '.join(_ENGINES)}.")
    if dbt is None:
        return _ENGINES[dialect]()
    if dialect != "duckdb":
        raise OptionError("--dbt writes a macro for dbt-duckdb. Give --dialect duckdb.")
    if options.source.query is not None:
        raise OptionError("--dbt mines a model. Make the query one, and name it with --table.")
    return DbtMacro(dbt)


def _command(given: dict[str, Any]) -> Sql:
    """The command that writes this script, on one line so that it stays inside a comment."""
    line = shlex.join(["armine-sql", "sql", *map(masked, _arguments(given))])
    return Sql("".join(mark if mark.isprintable() else " " for mark in line))


def _arguments(given: dict[str, Any]) -> Iterator[str]:
    for key, value in given.items():
        if isinstance(value, bool):
            yield flag(key if value else f"no_{key}")
            continue
        for one in value if isinstance(value, tuple) else [value]:
            yield from (flag(key), str(one))
