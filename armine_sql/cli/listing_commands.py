"""`armine-sql rules` and `armine-sql itemsets`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from armine_sql.cli.flags import Database, Into, Output, Replace, switch, valued, with_flags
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


def _one(metavar: str, help: str) -> Any:
    return valued(metavar, help, group=_CHOOSING)


def _only(name: str, which: str) -> Any:
    return switch(name, f"Only {which}.", _CHOOSING)


_SORT = "Sort by a column, best first, or add asc or desc. Repeatable."
_LIMIT = f"The most rows: by default {SCREENFUL} on a terminal, else all."
_MEASURE = "Also list this column of rule_measures. Repeatable."
_SIGNIFICANT = "rules that simpler rules, basket sizes and chance do not explain"
Where = Annotated[str | None, _one("SQL", "Keep the rows that meet a condition.")]
Sort = Annotated[list[str] | None, _one("COLUMN", _SORT)]
Limit = Annotated[int | None, _one("N", _LIMIT)]


@app.command(epilog=_RULES_EXAMPLES)
@with_flags(Patterns, group=_CHOOSING)
def rules(
    database: Database,
    where: Where = None,
    sort: Sort = None,
    limit: Limit = None,
    significant: Annotated[bool, _only("--significant", _SIGNIFICANT)] = False,
    one_per_itemset: Annotated[
        bool, _only("--one-per-itemset", "the first rule of each itemset")
    ] = False,
    measure: Annotated[list[str] | None, valued("NAME", _MEASURE)] = None,
    into: Into = DEFAULT_SCHEMA,
    output: Output = None,
    replace: Replace = False,
    **patterns: Any,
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
            **patterns,
        )
        if not emit(rows, output, replace=replace):
            _print(rows, limit, [*(sort or ["leverage"]), *(measure or ()), where or ""])


@app.command(epilog=_ITEMSETS_EXAMPLES)
def itemsets(
    database: Database,
    closed: Annotated[
        bool, _only("--closed", "those with no superset of the same support")
    ] = False,
    maximal: Annotated[bool, _only("--maximal", "those with no frequent superset")] = False,
    generator: Annotated[
        bool, _only("--generator", "those with no subset of the same support")
    ] = False,
    where: Where = None,
    sort: Sort = None,
    limit: Limit = None,
    contains: Annotated[
        list[str] | None, _one("ITEM", "Each of these matches an item; * is any text.")
    ] = None,
    exclude: Annotated[list[str] | None, _one("ITEM", "None of these matches an item.")] = None,
    into: Into = DEFAULT_SCHEMA,
    output: Output = None,
    replace: Replace = False,
) -> None:
    """List the frequent itemsets of a run, by support."""
    from armine_sql.api.mine import open_result

    kind = _only_kind(closed=closed, maximal=maximal, generator=generator)
    with open_result(database, into) as result:
        most = _fetched(limit, output)
        rows = result.list_itemsets(
            kind, where=where, sort=sort, limit=most, contains=contains, exclude=exclude
        )
        if not emit(rows, output, replace=replace):
            _print(rows, limit, [*(sort or ()), where or ""])


def _fetched(limit: int | None, output: Path | None) -> int | None:
    """One row past the screenful tells whether there are more."""
    return SCREENFUL + 1 if limit is None and on_terminal() and not output else limit


def _print(rows: "Rows", limit: int | None, named: list[str]) -> None:
    from armine_sql.cli.screens import print_listing

    print_listing(rows, named, SCREENFUL if limit is None else limit)


def _only_kind(**kinds: bool) -> str:
    chosen = [kind for kind, given in kinds.items() if given]
    if len(chosen) > 1:
        raise OptionError(f"--{chosen[0]} and --{chosen[1]} are different lists. Give one of them.")
    return chosen[0] if chosen else "frequent"
