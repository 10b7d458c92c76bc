"""`armine-sql related`."""

from typing import TYPE_CHECKING, Annotated, Any

import armine_sql
from armine_sql.cli.flags import Output, Quiet, Replace, Source, switch, with_flags
from armine_sql.cli.printing import (
    console,
    emit,
    on_terminal,
    print_first_rows,
    print_table,
    say,
    spinner,
)
from armine_sql.cli.run_command import Save, ShowSql, check_output, is_in_memory, sql_printer
from armine_sql.credentials import masked
from armine_sql.errors import OptionError
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions
from armine_sql.options.related import SHARED, Relating
from armine_sql.plurals import counted

if TYPE_CHECKING:
    from armine_sql.mining.related.holdout import Holdout

_SHOWN_AS_LABELS = ("item", "other")


@with_flags(SourceOptions, without=("taxonomy_options",))
@with_flags(MiningOptions, only=SHARED)
@with_flags(Relating)
def related(
    source: Source,
    substitutes: Annotated[
        bool, switch("--substitutes", "Show or write the substitutes, not the lists.")
    ] = False,
    save: Save = None,
    output: Output = None,
    replace: Replace = False,
    show_sql: ShowSql = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """List what is bought with each item, and what replaces it.

    armine-sql related baskets.csv --holdout
    armine-sql related lines.csv --tid order_id --item sku --items products.csv -o feed.json
    armine-sql related shop.duckdb --items products --within category --substitutes
    """
    if substitutes and "within" not in options:
        raise OptionError("Substitutes are found within groups. Give --within COLUMN.")
    check_output(output, replace=replace)
    in_memory = is_in_memory(source, save)
    is_listed = bool(output) or in_memory or substitutes
    listener = show_sql and sql_printer(to_stderr=is_listed and not on_terminal())
    with spinner("Finding related items", wanted=not quiet and not show_sql):
        found = armine_sql.related(source, save=save, show_sql=listener, **options)
    with found:
        if not quiet:
            for note in found.notes:
                say(note, "dim")
            say(found.headline, "bold")
        if found.holdout:
            _print_holdout(found.holdout)
        rows = found.rows("substitutes" if substitutes else "together")
        if not (is_listed and emit(rows, output, replace=replace, quiet=quiet)) and on_terminal():
            print_first_rows(rows, without=_SHOWN_AS_LABELS)
        if not (quiet or in_memory):
            say(f"The views are in the schema {found.schema} of {masked(str(save or source))}.")


def _print_holdout(holdout: "Holdout") -> None:
    whose = "the customers" if holdout.by_customer else "the baskets"
    tried = f"{counted(holdout.trials, 'line')} in {counted(holdout.baskets, 'basket')}"
    say(f"With a fifth of {whose} set aside, and tried on {tried}:")
    verdicts = {"these lists": holdout.lists, "best sellers": holdout.best_sellers}
    print_table(
        ["", "hit rate", "items with a list", "lists with the commonest offer"],
        ([key, *(f"{share:.1%}" for share in vars(it).values())] for key, it in verdicts.items()),
        to=console(stderr=True),
    )
