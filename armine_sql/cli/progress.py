"""Show each stage of a run on the terminal as it happens."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from armine_sql.cli.printing import console

if TYPE_CHECKING:
    from armine_sql.mining.job import Progress

_STAGE_WIDTH, _OUTCOME_WIDTH = 16, 30


@contextlib.contextmanager
def live_progress(*, wanted: bool = True) -> Iterator[Callable[["Progress"], None] | None]:
    """A listener for `on_progress`, or None where nobody is watching standard error."""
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
    task = display.add_task("Starting")
    starts: dict[str, float] = {}

    def show(step: "Progress") -> None:
        if step.outcome is None:
            starts.setdefault(step.stage, time.perf_counter())
            display.update(task, description=step.stage)
        else:
            seconds = time.perf_counter() - starts.pop(step.stage, time.perf_counter())
            line = f"{step.stage:<{_STAGE_WIDTH}}{step.outcome:>{_OUTCOME_WIDTH}}{seconds:8.2f} s"
            screen.print(line, style="dim")

    with display:
        yield show
    screen.print()
