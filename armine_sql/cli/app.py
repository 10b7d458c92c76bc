"""Gather the commands. A command's module imports the engines only once the command runs."""

import inspect
from typing import Annotated, Any

import typer

from armine_sql.cli.help import Command, Group
from armine_sql.cli.related_command import related
from armine_sql.cli.result_commands import (
    compare,
    explain,
    itemsets,
    match,
    recommend,
    report,
    rules,
)
from armine_sql.cli.run_command import run
from armine_sql.cli.source_commands import load, preview, sql
from armine_sql.errors import OptionError
from armine_sql.version import VERSION

PROGRAM = "armine-sql"
_COMMANDS = (
    *(run, load, rules, itemsets, preview, explain, recommend),
    *(related, match, compare, report, sql),
)
_EXAMPLES = """
    armine-sql run baskets.csv --minsup 1%
    armine-sql run shop.duckdb --table orders --tid order_id --item sku --top 50
    armine-sql rules shop.duckdb --significant --output rules.xlsx
    armine-sql run --help
"""

app = typer.Typer(
    cls=Group,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
for function in _COMMANDS:
    about, _, examples = (inspect.getdoc(function) or "").rpartition("\n\n")
    app.command(cls=Command, help=about, epilog=examples)(function)


# Typer loads pydantic to read its own --help when that is absent, which would slow `run --help`.
@app.callback(invoke_without_command=True, add_help_option=False, epilog=_EXAMPLES)
def _program(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
    help: Annotated[bool, typer.Option("--help", "-h", help="Show this message and exit.")] = False,
) -> None:
    """Find association rules inside the database, in generated SQL."""
    if version or help or context.invoked_subcommand is None:
        print(f"{PROGRAM} {VERSION}" if version else context.get_help())
        raise typer.Exit


def dispatch(arguments: list[str]) -> Any:
    """Run the command that the arguments name, and return its exit status."""
    try:
        return typer.main.get_command(app).main(arguments, PROGRAM, standalone_mode=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        cause = " ".join(error.format_message().split())
        stop = "" if cause.endswith((".", "?", "?)")) else "."
        command = context.command_path if context else PROGRAM
        raise OptionError(f"{cause}{stop} See `{command} --help`.") from error
