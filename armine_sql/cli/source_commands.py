"""The commands that come before a run, or stand in for one: `load`, `preview` and `sql`."""

import shlex
import sys
from typing import Annotated, Any

import armine_sql
from armine_sql.cli.flags import Quiet, Source, argument, switch, valued, with_flags
from armine_sql.cli.printing import say, spinner
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions
from armine_sql.plurals import counted

_ITEM_TABLE = ("items", "item_key", "levels")
_ESTIMATED = (
    *("minconf", "min_count", "filter", "max_basket", "label", "exclude", "max_len"),
    *("max_consequent", "by", "taxonomy", "shared_ids", "max_itemsets", "memory_limit", "threads"),
    *_ITEM_TABLE,
)
# `sql` takes these only so that the API can say why a script cannot honour them.
_REFUSED = ("top", "taxonomy", "memory_limit", "threads")


@with_flags(SourceOptions, without=("table", "taxonomy_options", "items_options"))
@with_flags(MiningOptions, only=("filter",), group="Options")
def load(
    database: Annotated[str, argument("DB", "A DuckDB file, which is made if need be.")],
    file: Annotated[str, argument("FILE", "A data file; - is standard input.")],
    table: Annotated[str, valued("NAME", "The table to make.")] = "transactions",
    replace: Annotated[bool, switch("--replace", "Replace the table if it exists.")] = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Store a file of any shape as a (tid, item) table.

    armine-sql load shop.duckdb baskets.csv
    armine-sql load shop.duckdb orders.csv --tid order_id --item product --replace
    armine-sql load survey.duckdb census.csv --ignore id --bins age=22,65
    """
    with spinner(f"Loading {file}", wanted=not quiet):
        loaded = armine_sql.load(database, file, table, replace=replace, **options)
    if quiet:
        return
    for note in loaded.notes:
        say(note, "dim")
    found = f"{counted(loaded.baskets, 'basket')} and {counted(loaded.items, 'item')}"
    say(f"Loaded {found} into {table} ({counted(loaded.rows, 'row')}).", "bold")
    named = [] if table == "transactions" else ["--table", table]
    say("Try next: " + shlex.join(["armine-sql", "run", database, *named, "--top", "50"]))


@with_flags(SourceOptions)
@with_flags(MiningOptions, only=_ESTIMATED)
def preview(
    source: Source,
    minsup: Annotated[
        list[str] | None,
        valued("S", "Estimate this threshold, not the usual ones. Repeatable.", group="Thresholds"),
    ] = None,
    **options: Any,
) -> None:
    """Profile the baskets, and estimate what each minsup would give.

    armine-sql preview baskets.csv
    armine-sql preview orders.csv --tid order_id --item product --max-basket 30 --minconf 50%
    armine-sql preview shop.duckdb --minsup 0.5% --minsup 20
    """
    from armine_sql.cli.analysis_screens import print_preview

    with spinner("Looking at the baskets"):
        found = armine_sql.preview(source, minsup=minsup, **options)
    print_preview(found)


@with_flags(SourceOptions, only=("table", "query", "tid", "item"))
@with_flags(MiningOptions, without=(*_REFUSED, *_ITEM_TABLE))
@with_flags(MiningOptions, only=_REFUSED, group="Only for `run`")
def sql(
    dialect: Annotated[str, valued("NAME", "duckdb, postgres or spark.")],
    dbt: Annotated[
        str | None, valued("MACRO", "Write a dbt macro of this name; --table is then a model.")
    ] = None,
    **options: Any,
) -> None:
    """Print the whole run as a script that needs no Python.

    It needs --minsup and --max-len. No database is opened, so spell names as the database does.

    armine-sql sql --dialect postgres --table orders --minsup 1% --max-len 3 > mine.sql
    armine-sql sql --dialect duckdb --dbt mine_orders --table orders --minsup 20 --max-len 3
    """
    sys.stdout.buffer.write(armine_sql.script(dialect, dbt=dbt, **options).encode())
