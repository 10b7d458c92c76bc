"""`armine-sql sql`."""

import sys
from typing import Annotated, Any

import typer

from armine_sql.cli.flags import with_flags
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions

app = typer.Typer()

Dialect = Annotated[str, typer.Option(metavar="NAME", help="duckdb, postgres or spark.")]
Dbt = Annotated[
    str | None,
    typer.Option(metavar="MACRO", help="Write a dbt macro of this name; --table is then a model."),
]
# Taken only so that the API can say why a script cannot honour them.
_REFUSED = ("top", "taxonomy", "memory_limit", "threads")
_EXAMPLES = """
    armine-sql sql --dialect postgres --table orders --minsup 1% --max-len 3 > mine.sql
    armine-sql sql --dialect duckdb --dbt mine_orders --table orders --minsup 20 --max-len 3
"""


@app.command("sql", epilog=_EXAMPLES)
@with_flags(SourceOptions, only=("table", "query", "tid", "item"))
@with_flags(MiningOptions, without=_REFUSED)
@with_flags(MiningOptions, only=_REFUSED, group="Only for `run`")
def write_script(dialect: Dialect, dbt: Dbt = None, **options: Any) -> None:
    """Print the whole run as a script that needs no Python.

    It needs --minsup and --max-len. No database is opened, so spell names as the database does.
    """
    from armine_sql.api.script import script

    sys.stdout.buffer.write(script(dialect, dbt=dbt, **options).encode())
