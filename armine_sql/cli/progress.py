"""Show on the terminal that work is going on, and each stage of a run as it ends."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from armine_sql.cli.printing import console

if TYPE_CHECKING:
    from rich import progress

    from armine_sql.mining.job import Progress

_STAGE_WIDTH, _OUTCOME_WIDTH = 16, 28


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
    display.add_task(doing)
    with display:
        yield display


@contextlib.contextmanager
def live_progress(*, wanted: bool = True) -> Iterator[Callable[["Progress"], None] | None]:
    """A listener for `on_progress`."""
    with spinner("Starting", wanted=wanted) as display:
        yield None if display is None else _listener(display)
    if display:
        display.console.print()


def _listener(display: "progress.Progress") -> Callable[["Progress"], None]:
    starts: dict[str, float] = {}

    def show(step: "Progress") -> None:
        now = time.perf_counter()
        if step.outcome is None:
            starts.setdefault(step.stage, now)
            display.update(display.task_ids[0], description=step.stage)
        else:
            seconds = now - starts.pop(step.stage, now)
            line = f"{step.stage:<{_STAGE_WIDTH}}{step.outcome:>{_OUTCOME_WIDTH}}{seconds:8.2f} s"
            display.console.print(line, style="dim")

    return show
