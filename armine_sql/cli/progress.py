"""Show each stage of a run on the terminal, as it goes on and as it ends."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from armine_sql.cli.printing import spinner

if TYPE_CHECKING:
    from rich import progress

    from armine_sql.mining.job import Progress

_STAGE_WIDTH, _OUTCOME_WIDTH = 16, 28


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
