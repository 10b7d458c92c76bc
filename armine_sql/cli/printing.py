"""Print results and messages. Text from the data is never read as markup or control codes.

Importing this is cheap: rich is loaded when something is printed.
"""

import contextlib
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from armine_sql.credentials import masked
from armine_sql.options.questions import SCREENFUL
from armine_sql.plurals import counted

if TYPE_CHECKING:
    from rich import progress
    from rich.console import Console

    from armine_sql.export.rows import Rows

HEADINGS = {"rule_id": "id", "itemset_id": "id", "support_count": "count"}
_SHARES = ("support", "confidence", "mined_support", "mined_confidence")
_MONEY = ("item_value", "basket_value")
_COUNT = re.compile(r"(count|baskets|items|itemsets|rules|rows|total|value|f[01][01])(?![a-z])")
_UNWRAPPED_WIDTH = 200
_NARROWEST_TEXT = 12
# Control characters, line separators, marks that reorder text, and bytes that were not Unicode.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, on which anything that a terminal would act on is spelled out, as in \\x1b."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def emit(rows: "Rows", output: Path | None, *, replace: bool, quiet: bool = False) -> bool:
    """Rows into `output`, or as CSV into a pipe. False if there is neither, but a terminal."""
    if output:
        with spinner(f"Writing {output}", wanted=not quiet):
            written = rows.export(output, replace=replace)
        if not quiet:
            say(f"Wrote {counted(written, 'row')} to {output}.")
    elif not on_terminal():
        sys.stdout.flush()
        rows.write_csv(sys.stdout.buffer)
    return bool(output) or not on_terminal()


def on_terminal() -> bool:
    return sys.stdout.isatty()


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    class PlainConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    width = None if is_terminal else _UNWRAPPED_WIDTH
    return PlainConsole(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(message: str, style: str | None = None, *, to: "Console | None" = None) -> None:
    """A line for the user, on standard error unless `to` is another console."""
    screen = to or console(stderr=True)
    screen.print(printable(message), style=style, soft_wrap=not screen.is_terminal)


@contextlib.contextmanager
def spinner(doing: str, *, wanted: bool = True) -> Iterator["progress.Progress | None"]:
    """A line with a clock, gone once the work is done. None where nobody is watching."""
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    from rich import progress

    screen = console(stderr=True)
    display = progress.Progress(
        progress.SpinnerColumn("line" if screen.options.ascii_only else "dots"),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        console=screen,
        transient=True,
        redirect_stdout=False,
    )
    display.add_task(printable(masked(doing)))
    with display:
        yield display


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, to: "Console | None" = None
) -> None:
    """A table on standard output. Numbers are rounded and stay whole; text wraps."""
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table

    body = list(rows)
    texts = [list(map(cell, row, columns)) for row in body]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for place, heading in enumerate(map(printable, columns)):
        numeric = any(_is_number(row[place]) for row in body)
        width = max(map(cell_len, [heading, *(row[place] for row in texts)]))
        rigid = numeric or width <= _NARROWEST_TEXT
        table.add_column(
            heading,
            justify="right" if numeric else "left",
            no_wrap=rigid,
            min_width=width if rigid else _NARROWEST_TEXT,
            overflow="fold",
            style="dim" if heading == "id" else None,
        )
    for row in texts:
        table.add_row(*row)
    # A table that cannot fit runs over the edge, since a number cut short would mislead.
    (to or console()).print(table, crop=False)


def print_first_rows(rows: "Rows", without: tuple[str, ...] = ()) -> None:
    first = rows.records(SCREENFUL + 1)
    if not first:
        say("Nothing to list.")
        return
    columns = [column for column in first[0] if column not in without]
    print_table(columns, ([row[column] for column in columns] for row in first[:SCREENFUL]))
    if len(first) > SCREENFUL:
        say(f"These are the first {SCREENFUL}. For all of them, use --output FILE.", "dim")


def rule_text(screen: "Console", left: object, right: object) -> str:
    arrow = "=>" if screen.options.ascii_only else "→"
    return f"{'(any basket)' if left is None else left} {arrow} {right}"


def cell(value: object, column: str = "") -> str:
    """A value as a person would like to read it."""
    if isinstance(value, list):
        return printable(", ".join(map(str, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float | Decimal) and column in _MONEY:
        return f"{value:,.2f}"
    if isinstance(value, float):
        return _rounded(value * 100) + "%" if column in _SHARES else _rounded(value)
    if _is_number(value) and _COUNT.search(column):  # not an id or a year
        return f"{value:,}"
    return "" if value is None else printable(str(value))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _rounded(number: float) -> str:
    """At least three significant digits."""
    if math.isinf(number) or abs(number) < 1e-4:
        return f"{number:.3g}"
    places = 2 - math.floor(math.log10(abs(number)))
    return f"{number:,.{max(0, places)}f}"
