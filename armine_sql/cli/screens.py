"""Rules and itemsets on a terminal, in the columns that fit: a listing, or the best of a run."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console

from armine_sql.analysis.answers import Answer
from armine_sql.analysis.listing import uncounted
from armine_sql.analysis.summary import Summary
from armine_sql.api.result import Result
from armine_sql.cli.printing import (
    HEADINGS,
    cell,
    console,
    on_terminal,
    print_table,
    printable,
    rule_text,
    say,
    spinner,
)
from armine_sql.credentials import masked
from armine_sql.errors import EngineError
from armine_sql.options.mining import DEFAULT_SCHEMA
from armine_sql.store.stored import Stored
from armine_sql.templates import name

Columns = dict[str, list[object]]

_IF_ROOM = (
    *("customers", "size", "support", "leverage", "adjusted_lift", "p_value"),
    *("item_value", "basket_value"),
)
_IF_NAMED = (
    *("conviction", "rule_key", "antecedent_size", "consequent_size"),
    *("antecedent_support_count", "consequent_support_count"),
)
_TEXTS = ("rule", "items")
_ENOUGH_FOR_TEXT = 44
_GAP = 2
_NOT_KEPT = "Nothing was kept. Add --save FILE to query the results, or --output FILE."
_NO_SUMMARY = "The run succeeded and its results are whole, but their summary failed. {}"


def print_listing(
    rows: Answer, named: Sequence[str], most: int | None = None, to: Console | None = None
) -> None:
    """The first rows. `named` is what the user wrote: any column that it mentions is shown."""
    screen = to or console()
    found = rows.fetchall()
    if not found:
        say("Nothing to list.")
        return
    columns = _readable(rows.columns, found[:most], screen)
    shown = _fitting(columns, set(re.findall(r"\w+", " ".join(named).lower())), screen.width)
    body = zip(*(columns[column] for column in shown), strict=True)
    print_table([HEADINGS.get(column, column) for column in shown], body, to=screen)
    if most is not None and len(found) > most:
        say(f"These are the first {most}. For more, use --limit N, --output FILE or a pipe.", "dim")


def _readable(names: Sequence[str], rows: Sequence[Sequence[object]], screen: Console) -> Columns:
    """The id and one column of text come first, in the place of the lists."""
    columns: Columns = {
        column: ["NULL" if row[place] is None else row[place] for row in rows]
        for place, column in enumerate(names)
    }
    if "rule_id" not in columns:
        items = columns.pop("items")
        text = columns.pop("items_text", items)
        return {"itemset_id": columns.pop("itemset_id"), "items": text} | columns
    sides = zip(columns.pop("antecedent_text"), columns.pop("consequent_text"), strict=True)
    del columns["antecedent"], columns["consequent"], columns["itemset_id"]
    rules: list[object] = [rule_text(screen, *side) for side in sides]
    return {"rule_id": columns.pop("rule_id"), "rule": rules} | columns


def _fitting(columns: Columns, named: set[str], width: int) -> list[str]:
    widths = {column: _width(column, values) + _GAP for column, values in columns.items()}
    for column in widths.keys() & _TEXTS:
        widths[column] = min(widths[column], max(_ENOUGH_FOR_TEXT, width // 2))
    shown = {c for c in columns if c in named or c not in (*_IF_ROOM, *_IF_NAMED)}
    for column in _IF_ROOM:
        if column in columns and sum(widths[c] for c in shown | {column}) <= width + _GAP:
            shown.add(column)
    return [column for column in columns if column in shown]


def _width(column: str, values: Sequence[object]) -> int:
    texts = [HEADINGS.get(column, column), *(cell(value, column) for value in values)]
    return max(map(cell_len, texts))


def print_run(result: Result, database: str | None, *, quiet: bool, is_kept: bool) -> None:
    """If `quiet`, only the best rules."""
    try:
        _print_summary(result, database, quiet=quiet, is_kept=is_kept)
    except EngineError as error:  # a memory limit may fit the mining, but not the test of the rules
        if not is_kept:
            raise
        say(_NO_SUMMARY.format(masked(str(error))), "yellow", to=console(stderr=True))


def _print_summary(result: Result, database: str | None, *, quiet: bool, is_kept: bool) -> None:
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
            if summary.significant:
                say(summary.assumption, "dim", to=screen)
            say(summary.basis, to=screen)
    if quiet or summary.totals.itemsets:
        print_listing(summary.best, [summary.ranked_by], to=screen)
    if database and summary.totals.itemsets:
        _print_next_steps(summary, database, result.stored, screen)
    elif not is_kept and not quiet:
        screen.print()
        say(_NOT_KEPT, "dim", to=screen)


def _print_next_steps(summary: Summary, database: str, stored: Stored, screen: Console) -> None:
    """Lines to copy, which are therefore never wrapped."""
    shown, schema = masked(database), stored.schema
    place = shlex.join([shown, *([] if schema == DEFAULT_SCHEMA else ["--into", schema])])
    views = _schema_in_sql(database, schema)
    if summary.totals.rules:
        command = f"rules {place} --sort lift" + " --significant" * summary.significant
        query = "rules WHERE lift > 1 ORDER BY leverage"
    elif stored.layout.condensed:
        if uncounted(stored, "closed"):
            return
        command, query = f"itemsets {place} --closed", "closed_itemsets ORDER BY support"
    else:
        command, query = f"itemsets {place}", "itemsets ORDER BY support"
    screen.print()
    say(f"The results are in the schema {schema} of {shown}. Try next:", to=screen)
    for step in (f"armine-sql {command}", f"SELECT * FROM {views}.{query} DESC LIMIT 20;"):
        screen.print(f"  {printable(step)}", style="cyan", soft_wrap=True)


def _schema_in_sql(database: str, schema: str) -> str:
    """In a file that has the schema's name, DuckDB needs the name twice."""
    part = schema if schema == DEFAULT_SCHEMA else name(schema).text
    is_ambiguous = "://" not in database and Path(database).stem.lower() == schema.lower()
    return f"{part}.{part}" if is_ambiguous else part
