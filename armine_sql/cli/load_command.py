"""`armine-sql load`."""

import shlex
from typing import Annotated, Any

import typer

from armine_sql.cli.flags import Quiet, with_flags
from armine_sql.cli.printing import say, spinner
from armine_sql.options.reading import SourceOptions

app = typer.Typer()

_EXAMPLES = """
    armine-sql load shop.duckdb baskets.csv
    armine-sql load shop.duckdb orders.csv --tid order_id --item product --replace
    armine-sql load survey.duckdb census.csv --ignore id --bins age=22,65
"""


@app.command(epilog=_EXAMPLES)
@with_flags(SourceOptions, without=("table", "taxonomy_options"))
def load(
    database: Annotated[
        str, typer.Argument(metavar="DB", help="A DuckDB file, which is made if need be.")
    ],
    file: Annotated[str, typer.Argument(metavar="FILE", help="A data file; - is standard input.")],
    table: Annotated[str, typer.Option(metavar="NAME", help="The table to make.")] = "transactions",
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the table if it exists.")
    ] = False,
    filter: Annotated[
        str | None, typer.Option(metavar="SQL", help="Keep only the rows that meet this condition.")
    ] = None,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Store a file of any shape as a (tid, item) table."""
    from armine_sql.api import load as loading
    from armine_sql.plurals import counted

    with spinner(f"Loading {file}", wanted=not quiet):
        loaded = loading.load(database, file, table, replace=replace, filter=filter, **options)
    if quiet:
        return
    for note in loaded.notes:
        say(note, "dim")
    found = f"{counted(loaded.baskets, 'basket')} and {counted(loaded.items, 'item')}"
    say(f"Loaded {found} into {table} ({counted(loaded.rows, 'row')}).", "bold")
    named = [] if table == "transactions" else ["--table", table]
    say("Try next: " + shlex.join(["armine-sql", "run", database, *named, "--top", "50"]))
