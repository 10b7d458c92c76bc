"""Print the summary of a run, and what to try next."""

import shlex
from pathlib import Path

from rich.console import Console

from armine_sql.analysis.summary import Summary
from armine_sql.api.result import Result
from armine_sql.cli.printing import console, on_terminal, say, spinner
from armine_sql.cli.safe_text import printable
from armine_sql.cli.screens import print_listing
from armine_sql.credentials import masked
from armine_sql.options.mining import DEFAULT_SCHEMA
from armine_sql.templates import name

_NOT_KEPT = "Nothing was kept. Add --save FILE to query the results, or --output FILE."


def print_run(result: Result, database: str | None, *, quiet: bool, is_kept: bool) -> None:
    """If `quiet`, only the best rules."""
    with spinner("Choosing the best rules", wanted=not quiet):
        summary = result.summary()
    screen = console(stderr=not on_terminal())
    if not quiet:
        for note in summary.notes:
            say(note, "dim", to=screen)
        say(summary.headline, "bold", to=screen)
        for warning in summary.warnings:
            say(warning, "yellow", to=screen)
        if summary.totals.itemsets:
            screen.print()
            say(summary.basis, to=screen)
    if quiet or summary.totals.itemsets:
        print_listing(summary.best, [summary.ranked_by], to=screen)
    if database and summary.totals.itemsets:
        _print_next_steps(summary, database, result.stored.schema, screen)
    elif not is_kept and not quiet:
        screen.print()
        say(_NOT_KEPT, "dim", to=screen)


def _print_next_steps(summary: Summary, database: str, schema: str, screen: Console) -> None:
    """Lines to copy, which are therefore never wrapped."""
    shown = masked(database)
    place = shlex.join([shown, *([] if schema == DEFAULT_SCHEMA else ["--into", schema])])
    views = _schema_in_sql(database, schema)
    if summary.totals.rules:
        steps = [
            f"armine-sql rules {place} --sort lift" + " --significant" * summary.significant,
            f"SELECT * FROM {views}.rules WHERE lift > 1 ORDER BY leverage DESC LIMIT 20;",
        ]
    else:
        steps = [
            f"armine-sql itemsets {place}",
            f"SELECT * FROM {views}.itemsets ORDER BY support DESC LIMIT 20;",
        ]
    screen.print()
    say(f"The results are in the schema {schema} of {shown}. Try next:", to=screen)
    for step in steps:
        screen.print(f"  {printable(step)}", style="cyan", soft_wrap=True)


def _schema_in_sql(database: str, schema: str) -> str:
    """In a file that has the schema's name, DuckDB needs the name twice."""
    part = schema if schema == DEFAULT_SCHEMA else name(schema).text
    is_ambiguous = "://" not in database and Path(database).stem.lower() == schema.lower()
    return f"{part}.{part}" if is_ambiguous else part
