"""The commands that read results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import armine_sql
from armine_sql.cli import flags
from armine_sql.cli.flags import argument, switch, valued, with_flags
from armine_sql.cli.printing import emit, on_terminal, print_first_rows, say, spinner
from armine_sql.errors import OptionError
from armine_sql.options import questions
from armine_sql.options.mining import DEFAULT_SCHEMA, MiningOptions
from armine_sql.options.questions import SCREENFUL
from armine_sql.options.reading import SourceOptions

_CHOOSING = "Choosing"
_NOT_FOR_CARTS = ("table", "query", "taxonomy_options", "items_options")
_MATCHED_OFF_SCREEN = (
    *("support", "mined_support", "mined_support_count", "antecedent_support_count", "rule_key"),
)
_LIMITS = ("memory_limit", "threads")
_with_limits = with_flags(MiningOptions, only=_LIMITS)


def _opened(database: str, into: str, options: dict[str, Any]) -> "armine_sql.Result":
    """The result, under the limits that this takes out of the options."""
    limits = {key: options.pop(key, None) for key in _LIMITS}
    return armine_sql.open_result(database, into, **limits)


def _kind(kind: str, lacking: str) -> Any:
    return switch(f"--{kind}", f"Only those with no {lacking}.", _CHOOSING)


@_with_limits
@with_flags(questions.RuleListing, group=_CHOOSING)
def rules(
    database: flags.Database,
    into: flags.Into = DEFAULT_SCHEMA,
    output: flags.Output = None,
    replace: flags.Replace = False,
    **options: Any,
) -> None:
    """List the rules of a run, by leverage.

    armine-sql rules shop.duckdb --significant --one-per-itemset
    armine-sql rules shop.duckdb --where "confidence > 0.5" --sort lift --limit 10
    armine-sql rules shop.duckdb --consequent "*milk" --measure phi
    armine-sql rules shop.duckdb --output rules.xlsx
    """
    with _opened(database, into, options) as result:
        _list(result.list_rules, options, output, replace)


@_with_limits
@with_flags(questions.ItemsetListing, group=_CHOOSING)
def itemsets(
    database: flags.Database,
    closed: Annotated[bool, _kind("closed", "superset of the same support")] = False,
    maximal: Annotated[bool, _kind("maximal", "frequent superset")] = False,
    generator: Annotated[bool, _kind("generator", "subset of the same support")] = False,
    into: flags.Into = DEFAULT_SCHEMA,
    output: flags.Output = None,
    replace: flags.Replace = False,
    **options: Any,
) -> None:
    """List the frequent itemsets of a run, by support.

    armine-sql itemsets shop.duckdb --where "size >= 3"
    armine-sql itemsets shop.duckdb --maximal --output itemsets.parquet
    """
    kinds = ["closed"] * closed + ["maximal"] * maximal + ["generator"] * generator
    if len(kinds) > 1:
        raise OptionError(f"--{kinds[0]} and --{kinds[1]} are different lists. Give one of them.")
    with _opened(database, into, options) as result:
        _list(partial(result.list_itemsets, *kinds), options, output, replace)


def _list(
    listing: Callable[..., Any], options: dict[str, Any], output: Path | None, replace: bool
) -> None:
    from armine_sql.cli.screens import print_listing

    most = options.get("limit", SCREENFUL)
    if on_terminal() and not output:
        options.setdefault("limit", SCREENFUL + 1)  # one row more tells whether there are more
    if not emit(rows := listing(**options), output, replace=replace):
        named = [*options.get("sort", ["leverage"]), *options.get("measure", ())]
        print_listing(rows, [*named, options.get("where", "")], most)


@_with_limits
@with_flags(questions.Explaining)
def explain(
    database: flags.Database,
    rule_id: Annotated[str, argument("RULE_ID", "A rule's id, or its key.")],
    all_measures: Annotated[bool, switch("--all-measures", "Show every measure.")] = False,
    into: flags.Into = DEFAULT_SCHEMA,
    **options: Any,
) -> None:
    """Tell one rule in plain words, with its simpler rules and example baskets.

    armine-sql explain shop.duckdb 42
    armine-sql explain shop.duckdb 42 --examples 10 --all-measures
    """
    from armine_sql.cli.analysis_screens import print_explanation

    with _opened(database, into, options) as result, spinner("Looking at the rule"):
        explanation = result.explain(rule_id, **options)
    print_explanation(explanation, all_measures=all_measures)


@_with_limits
@with_flags(SourceOptions, without=_NOT_FOR_CARTS, group="Reading --carts")
@with_flags(questions.Offering)
def recommend(
    database: flags.Database,
    cart: Annotated[
        list[str] | None, valued("ITEM", "An item of the cart, or its label. Repeatable.")
    ] = None,
    carts: Annotated[
        str | None, valued("TABLE", "A table or file of many carts, shaped as for `run`.")
    ] = None,
    into: flags.Into = DEFAULT_SCHEMA,
    output: flags.Output = None,
    replace: flags.Replace = False,
    **options: Any,
) -> None:
    """Rank the next items for a cart, or for each of many.

    armine-sql recommend shop.duckdb --cart Pasta --cart "Tomato sauce"
    armine-sql recommend shop.duckdb --cart Coffee --segment Station --significant
    armine-sql recommend shop.duckdb --carts open_orders --limit 3 --output offers.parquet
    """
    from armine_sql.cli.analysis_screens import print_offers

    with _opened(database, into, options) as result:
        rows = result.recommend(cart or None, carts=carts, on_note=say, **options)
        if not emit(rows, output, replace=replace):
            limit = options.get("limit", questions.Offering.limit)
            print_offers(rows, limit if cart else SCREENFUL)


@_with_limits
@with_flags(SourceOptions, without=set(_NOT_FOR_CARTS) - {"query"}, group="Reading --baskets")
@with_flags(questions.RuleListing, without=("measure",), group="Choosing rules")
@with_flags(questions.Matching)
def match(
    database: flags.Database,
    baskets: Annotated[
        str | None, valued("TABLE", "A table or file of baskets, shaped as for `run`.")
    ] = None,
    into: flags.Into = DEFAULT_SCHEMA,
    output: flags.Output = None,
    replace: flags.Replace = False,
    **options: Any,
) -> None:
    """List the baskets that each rule applies to, or how the rules do on them.

    armine-sql match shop.duckdb --baskets july.csv --significant --summary
    armine-sql match shop.duckdb --baskets orders --where "lift > 3" --output matches.parquet
    """
    with _opened(database, into, options) as result:
        with spinner("Matching"):
            rows = result.match(baskets, on_note=say, **options)
        if not emit(rows, output, replace=replace):
            print_first_rows(rows, without=_MATCHED_OFF_SCREEN)


@_with_limits
@with_flags(questions.Comparing)
def compare(
    database: flags.Database,
    a: Annotated[
        str | None, argument("[A]", "A schema or a segment; or, without B, a second file.")
    ] = None,
    b: Annotated[str | None, argument("[B]", "The schema or segment to set beside A.")] = None,
    output: flags.Output = None,
    replace: flags.Replace = False,
    **options: Any,
) -> None:
    """Show what changed from A to B: two runs, or two segments of one.

    armine-sql compare shop.duckdb Hillside Station --significant
    armine-sql compare shop.duckdb --rest
    armine-sql compare shop.duckdb spring summer --measure confidence
    armine-sql compare may.duckdb june.duckdb --output changes.xlsx
    """
    from armine_sql.cli.analysis_screens import print_changes

    with spinner("Comparing"):
        found = armine_sql.compare(database, a, b, **options)
    for line in [*found.notes, *found.summary]:
        say(line)
    if not emit(found.rules, output, replace=replace):
        print_changes(found, options.get("limit", SCREENFUL))


@_with_limits
@with_flags(questions.Reporting)
def report(
    database: flags.Database,
    output: Annotated[Path, valued("FILE", "The .html file to write.", "--output", "-o")],
    replace: flags.Replace = False,
    into: flags.Into = DEFAULT_SCHEMA,
    quiet: flags.Quiet = False,
    **options: Any,
) -> None:
    """Write the findings and the rules as one offline HTML page.

    armine-sql report shop.duckdb -o rules.html
    armine-sql report shop.duckdb -o strong.html --where "lift > 3" --title "Strong rules"
    """
    with _opened(database, into, options) as result:
        written = result.report(output, replace=replace, **options)
    if not quiet:
        say(str(written))
