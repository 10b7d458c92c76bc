"""`armine-sql run`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import armine_sql
from armine_sql.cli.exits import discard
from armine_sql.cli.flags import Output, Quiet, Replace, Source, switch, valued, with_flags
from armine_sql.cli.printing import emit, on_terminal, printable
from armine_sql.cli.progress import live_progress
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions

Save = Annotated[
    Path | None, valued("FILE", "Keep the results in this DuckDB file; only read SOURCE.")
]
ShowSql = Annotated[bool, switch("--show-sql", "Print each statement as it runs.")]


@with_flags(SourceOptions, MiningOptions)
def run(
    source: Source,
    save: Save = None,
    output: Output = None,
    replace: Replace = False,
    show_sql: ShowSql = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Mine itemsets and rules, and publish them as views.

    armine-sql run baskets.csv --minsup 1%
    armine-sql run baskets.csv --minsup 1% --minconf 60% > rules.csv
    armine-sql run orders.csv --tid order_id --item product --top 50 --save shop.duckdb
    armine-sql run shop.duckdb --table orders --tid order_id --item sku --minsup 20
    armine-sql run postgresql://localhost/shop --minsup 0.5% --consequent "*milk"
    """
    from armine_sql.cli.screens import print_run

    check_output(output, replace=replace)
    in_memory = is_in_memory(source, save)
    piped = in_memory and not output and not on_terminal()
    listener = show_sql and sql_printer(to_stderr=piped)
    with live_progress(wanted=not quiet and not show_sql) as show:
        result = armine_sql.mine(source, save=save, show_sql=listener, on_progress=show, **options)
    with result:
        condensed = result.stored.layout.condensed
        itemsets = partial(result.list_itemsets, "closed" if condensed else "frequent")
        everything = result.list_rules if options.get("rules", True) else itemsets
        if output:
            emit(everything(), output, replace=replace, quiet=quiet)
        is_kept = not in_memory or bool(output) or piped
        if not quiet or not is_kept:
            print_run(
                result, None if in_memory else str(save or source), quiet=quiet, is_kept=is_kept
            )
        if piped:
            emit(everything(), None, replace=False)


def check_output(output: Path | None, *, replace: bool) -> None:
    """Refuse a file that must not be written, before any mining."""
    from armine_sql.export.earlier import check_export
    from armine_sql.export.target import as_path

    if output:
        check_export(as_path(output), replace=replace)


def is_in_memory(source: str, save: Path | None) -> bool:
    """Whether the results will end with the command."""
    from armine_sql.engines.connecting import data_file

    return not save and (source == ":memory:" or data_file(source) is not None)


def sql_printer(*, to_stderr: bool) -> Callable[[str], None]:
    """A file or a pipe gets each statement as it is; a terminal gets no control characters."""
    stream = sys.stderr if to_stderr else sys.stdout

    def show(statement: str) -> None:
        if stream.isatty():
            statement = "\n".join(map(printable, statement.split("\n")))
        try:
            print(f"{statement};\n", file=stream, flush=True)
        except BrokenPipeError:  # the reader has seen enough, but the run must go on
            discard(stream)

    return show
