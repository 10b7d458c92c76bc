"""`armine-sql report`."""

from pathlib import Path
from typing import Annotated

import typer

from armine_sql.cli.flags import Database, Into, Quiet, Replace
from armine_sql.cli.printing import say
from armine_sql.export.report.limits import DEFAULT_RULES, MOST_RULES
from armine_sql.options.mining import DEFAULT_SCHEMA

app = typer.Typer()

_EXAMPLES = """
    armine-sql report shop.duckdb -o rules.html
    armine-sql report shop.duckdb -o strong.html --where "lift > 3" --title "Strong rules"
"""

Page = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.", readable=False),
]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="The page's heading.")]
Where = Annotated[
    str | None,
    typer.Option(metavar="SQL", help="Keep the rules that meet this condition on rule_measures."),
]
Limit = Annotated[
    int, typer.Option(metavar="N", help=f"The most rules on the page, up to {MOST_RULES:,}.")
]


@app.command(epilog=_EXAMPLES)
def report(
    database: Database,
    output: Page,
    title: Title = None,
    where: Where = None,
    limit: Limit = DEFAULT_RULES,
    replace: Replace = False,
    into: Into = DEFAULT_SCHEMA,
    quiet: Quiet = False,
) -> None:
    """Write the findings and the rules as one offline HTML page."""
    from armine_sql.api.mine import open_result

    with open_result(database, into) as result:
        written = result.report(output, title=title, where=where, limit=limit, replace=replace)
    if not quiet:
        say(str(written))
