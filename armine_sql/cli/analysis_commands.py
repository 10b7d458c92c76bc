"""`armine-sql preview`, `explain`, `recommend` and `compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from armine_sql.cli.flags import (
    Database,
    Into,
    Output,
    Replace,
    Source,
    argument,
    switch,
    valued,
    with_flags,
)
from armine_sql.cli.printing import SCREENFUL, emit, say, spinner
from armine_sql.options.mining import DEFAULT_SCHEMA, MiningOptions
from armine_sql.options.reading import SourceOptions

app = typer.Typer()

_ESTIMATED = (
    *("minconf", "min_count", "filter", "max_basket", "label", "exclude", "max_len"),
    *("max_consequent", "by", "taxonomy", "shared_ids", "max_itemsets", "memory_limit", "threads"),
)
_PREVIEW_EXAMPLES = """
    armine-sql preview baskets.csv
    armine-sql preview orders.csv --tid order_id --item product --max-basket 30 --minconf 50%
    armine-sql preview shop.duckdb --minsup 0.5% --minsup 20
"""
_EXPLAIN_EXAMPLES = """
    armine-sql explain shop.duckdb 42
    armine-sql explain shop.duckdb 42 --examples 10 --all-measures
"""
_RECOMMEND_EXAMPLES = """
    armine-sql recommend shop.duckdb --cart Pasta --cart "Tomato sauce"
    armine-sql recommend shop.duckdb --cart Coffee --segment Station --significant
    armine-sql recommend shop.duckdb --carts open_orders --limit 3 --output offers.parquet
"""
_COMPARE_EXAMPLES = """
    armine-sql compare shop.duckdb Hillside Station --significant
    armine-sql compare shop.duckdb spring summer --measure confidence
    armine-sql compare may.duckdb june.duckdb --output changes.xlsx
"""


@app.command(epilog=_PREVIEW_EXAMPLES)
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
    """Profile the baskets, and estimate what each minsup would give."""
    from armine_sql.api import preview as previewing
    from armine_sql.cli.analysis_screens import print_preview

    with spinner("Looking at the baskets"):
        found = previewing.preview(source, minsup=minsup, **options)
    print_preview(found)


@app.command(epilog=_EXPLAIN_EXAMPLES)
def explain(
    database: Database,
    rule_id: Annotated[str, argument("RULE_ID", "A rule's id, or its key.")],
    examples: Annotated[int, valued("N", "The baskets to show for it, and against it.")] = 3,
    all_measures: Annotated[bool, switch("--all-measures", "Show every measure.")] = False,
    query: Annotated[str | None, valued("SQL", "For examples, the run's --query again.")] = None,
    filter: Annotated[str | None, valued("SQL", "For examples, the run's --filter again.")] = None,
    trust_sql: Annotated[
        bool, switch("--trust-sql", "For examples, run any SQL that the results hold.")
    ] = False,
    into: Into = DEFAULT_SCHEMA,
) -> None:
    """Tell one rule in plain words, with its simpler rules and example baskets."""
    from armine_sql.api.mine import open_result
    from armine_sql.cli.analysis_screens import print_explanation

    with open_result(database, into) as result, spinner("Looking at the rule"):
        explanation = result.explain(
            rule_id, examples=examples, query=query, filter=filter, trust_sql=trust_sql
        )
    print_explanation(explanation, all_measures=all_measures)


@app.command(epilog=_RECOMMEND_EXAMPLES)
@with_flags(SourceOptions, without=("table", "query", "taxonomy_options"), group="Reading --carts")
def recommend(
    database: Database,
    cart: Annotated[
        list[str] | None, valued("ITEM", "An item of the cart, or its label. Repeatable.")
    ] = None,
    carts: Annotated[
        str | None, valued("TABLE", "A table or file of many carts, shaped as for `run`.")
    ] = None,
    segment: Annotated[str | None, valued("VALUE", "After --by: whose rules to use.")] = None,
    limit: Annotated[int, valued("N", "The most items for a cart.")] = 5,
    sort: Annotated[
        list[str] | None, valued("COLUMN", "Rank by this measure, not by confidence. Repeatable.")
    ] = None,
    where: Annotated[str | None, valued("SQL", "Use only the rules that meet a condition.")] = None,
    significant: Annotated[bool, switch("--significant", "Use only significant rules.")] = False,
    consequent: Annotated[
        list[str] | None, valued("ITEM", "Offer only these items; * is any text. Repeatable.")
    ] = None,
    categories: Annotated[
        bool, switch("--categories", "After --taxonomy: offer the ancestors too.")
    ] = False,
    into: Into = DEFAULT_SCHEMA,
    output: Output = None,
    replace: Replace = False,
    **reading: Any,
) -> None:
    """Rank the next items for a cart, or for each of many."""
    from armine_sql.api.mine import open_result
    from armine_sql.cli.analysis_screens import print_offers

    with open_result(database, into) as result:
        rows = result.recommend(
            cart or None,
            carts=carts,
            segment=segment,
            limit=limit,
            sort=sort,
            where=where,
            significant=significant,
            consequent=consequent,
            categories=categories,
            on_note=say,
            **reading,
        )
        if not emit(rows, output, replace=replace):
            print_offers(rows, limit if cart else SCREENFUL)


@app.command(epilog=_COMPARE_EXAMPLES)
def compare(
    database: Database,
    a: Annotated[
        str,
        argument("A", "A schema or a segment; or, without B, a second file."),
    ],
    b: Annotated[str | None, argument("[B]", "The schema or segment to set beside A.")] = None,
    measure: Annotated[str, valued("NAME", "What to test: support or confidence.")] = "support",
    significant: Annotated[
        bool, switch("--significant", "Only the changes that are more than chance.")
    ] = False,
    where: Annotated[str | None, valued("SQL", "Keep the rows that meet a condition.")] = None,
    limit: Annotated[
        int | None, valued("N", f"The most rows: by default {SCREENFUL} on a terminal, else all.")
    ] = None,
    other: Annotated[Path | None, valued("FILE", "The DuckDB file that has the schema B.")] = None,
    into: Annotated[
        str | None, valued("SCHEMA", "The run whose segments, or whose two files, are compared.")
    ] = None,
    output: Output = None,
    replace: Replace = False,
) -> None:
    """Show what changed from A to B: two runs, or two segments of one."""
    from armine_sql.api import compare as comparing
    from armine_sql.cli.analysis_screens import print_changes

    choice: dict[str, Any] = {"significant": significant, "where": where, "limit": limit}
    with spinner("Comparing"):
        found = comparing.compare(database, a, b, into=into, other=other, measure=measure, **choice)
    for line in [*found.notes, *found.summary]:
        say(line)
    if not emit(found.rules, output, replace=replace):
        print_changes(found, measure, SCREENFUL if limit is None else limit)
