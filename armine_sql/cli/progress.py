"""Show each stage of a run on the terminal, as it goes on and as it ends."""

import contextlib
import time
from collections.abc import Callable, Iterator

import armine_sql
from armine_sql.cli.printing import spinner

_STAGE_WIDTH, _OUTCOME_WIDTH = 16, 28


@contextlib.contextmanager
def live_progress(*, wanted: bool) -> Iterator[Callable[["armine_sql.Progress"], None]]:
    """A listener for `on_progress`."""
    starts: dict[str, float] = {}

    def show(step: "armine_sql.Progress") -> None:
        now = time.perf_counter()
        if display and step.outcome is None:
            starts.setdefault(step.stage, now)
            display.update(display.task_ids[0], description=step.stage)
        elif display:
            seconds = now - starts.pop(step.stage, now)
            line = f"{step.stage:<{_STAGE_WIDTH}}{step.outcome:>{_OUTCOME_WIDTH}}{seconds:8.2f} s"
            display.console.print(line, style="dim")

    with spinner("Starting", wanted=wanted) as display:
        yield show
    if display:
        display.console.print()
