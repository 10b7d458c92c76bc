"""`armine-sql rules` and `armine-sql itemsets`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from armine_sql.cli.flags import Database, Into, Output, with_flags
from armine_sql.cli.printing import SCREENFUL, emit, on_terminal
from armine_sql.errors import OptionError
from armine_sql.options.mining import DEFAULT_SCHEMA
from armine_sql.options.patterns import Patterns

if TYPE_CHECKING:
    from armine_sql.export.rows import Rows

app = typer.Typer()

_CHOOSING = "Choosing"
_RULES_EXAMPLES = """
    armine-sql rules shop.duckdb --significant --one-per-itemset
    armine-sql rules shop.duckdb --where "confidence > 0.5" --sort lift --limit 10
    armine-sql rules shop.duckdb --consequent "*milk" --measure phi
    armine-sql rules shop.duckdb --output rules.xlsx
"""
_ITEMSETS_EXAMPLES = """
    armine-sql itemsets shop.duckdb --where "size >= 3"
    armine-sql itemsets shop.duckdb --maximal --output itemsets.parquet
"""


def _choice(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=_CHOOSING)


Where = Annotated[str | None, _choice(metavar="SQL", help="Keep the rows that meet a condition.")]
Sort = Annotated[
    list[str] | None,
    _choice(metavar="COLUMN", help="Sort by a column, best first, or add asc or desc. Repeatable."),
]
Limit = Annotated[
    int | None,
    _choice(metavar="N", help=f"The most rows: by default {SCREENFUL} on a terminal, else all."),
]


@app.command(epilog=_RULES_EXAMPLES)
@with_flags(Patterns, group=_CHOOSING)
def rules(
    database: Database,
    where: Where = None,
    sort: Sort = None,
    limit: Limit = None,
    significant: Annotated[
        bool,
        _choice(
            "--significant",
            help="Only rules that simpler rules, basket sizes and chance do not explain.",
        ),
    ] = False,
    one_per_itemset: Annotated[
        bool, _choice("--one-per-itemset", help="Only the first rule of each itemset.")
    ] = False,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also list this column of rule_measures. Repeatable."),
    ] = None,
    into: Into = DEFAULT_SCHEMA,
    output: Output = None,
    **templates: Any,
) -> None:
    """List the rules of a run, by leverage."""
    from armine_sql.api.mine import open_result

    with open_result(database, into) as result:
        rows = result.list_rules(
            where=where,
            sort=sort,
            limit=_fetched(limit, output),
            significant=significant,
            one_per_itemset=one_per_itemset,
            measure=measure or (),
            **templates,
        )
        _deliver(rows, output, limit, [*(sort or ["leverage"]), *(measure or ()), where or ""])


@app.command(epilog=_ITEMSETS_EXAMPLES)
def itemsets(
    database: Database,
    closed: Annotated[
        bool, _choice("--closed", help="Only those with no superset of the same support.")
    ] = False,
    maximal: Annotated[
        bool, _choice("--maximal", help="Only those with no frequent superset.")
    ] = False,
    generator: Annotated[
        bool, _choice("--generator", help="Only those with no subset of the same support.")
    ] = False,
    where: Where = None,
    sort: Sort = None,
    limit: Limit = None,
    contains: Annotated[
        list[str] | None,
        _choice(metavar="ITEM", help="Each of these matches an item; * is any text."),
    ] = None,
    exclude: Annotated[
        list[str] | None, _choice(metavar="ITEM", help="None of these matches an item.")
    ] = None,
    into: Into = DEFAULT_SCHEMA,
    output: Output = None,
) -> None:
    """List the frequent itemsets of a run, by support."""
    from armine_sql.api.mine import open_result

    kind = _only_kind(closed=closed, maximal=maximal, generator=generator)
    with open_result(database, into) as result:
        most = _fetched(limit, output)
        rows = result.list_itemsets(
            kind, where=where, sort=sort, limit=most, contains=contains, exclude=exclude
        )
        _deliver(rows, output, limit, [*(sort or ()), where or ""])


def _fetched(limit: int | None, output: Path | None) -> int | None:
    """One row past the screenful tells whether there are more."""
    return SCREENFUL + 1 if limit is None and on_terminal() and not output else limit


def _deliver(rows: "Rows", output: Path | None, limit: int | None, named: list[str]) -> None:
    if output or not on_terminal():
        emit(rows, output)
    else:
        from armine_sql.cli.screens import print_listing

        print_listing(rows, named, SCREENFUL if limit is None else limit)


def _only_kind(**kinds: bool) -> str:
    chosen = [kind for kind, given in kinds.items() if given]
    if len(chosen) > 1:
        raise OptionError(f"--{chosen[0]} and --{chosen[1]} are different lists. Give one of them.")
    return chosen[0] if chosen else "frequent"
