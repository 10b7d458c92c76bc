"""`armine-sql run`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from armine_sql.cli.flags import Output, Quiet, Source, with_flags
from armine_sql.cli.printing import emit
from armine_sql.cli.progress import live_progress
from armine_sql.options import MiningOptions
from armine_sql.sources.options import SourceOptions

app = typer.Typer()

Save = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep the results in this DuckDB file; only read SOURCE."),
]
ShowSql = Annotated[bool, typer.Option("--show-sql", help="Print each statement as it runs.")]


@app.command()
@with_flags(SourceOptions, MiningOptions)
def run(
    source: Source,
    save: Save = None,
    output: Output = None,
    show_sql: ShowSql = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Mine itemsets and rules, and publish them as views."""
    from armine_sql.api.mining import mine
    from armine_sql.outputs.rows import Rows
    from armine_sql.templates import sql

    with live_progress(wanted=not quiet) as on_progress:
        result = mine(source, save=save, show_sql=show_sql, on_progress=on_progress, **options)
    with result:
        select = sql("SELECT * FROM {v}", v=result.stored.view("rules"))
        emit(Rows.of(result.stored, select), output, most=10)
