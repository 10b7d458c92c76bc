"""Make Ctrl-C and `kill` stop a command at once, even inside a long statement.

Python handles a signal only when its main thread is free, and DuckDB can keep that thread for the
whole of a join. So a second thread hears of each signal, and interrupts DuckDB if need be.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

from armine_sql.cli.exits import interrupted

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_PATIENCE_SECONDS = 0.2
_DEADLINE_SECONDS = 1.5


def stoppable(command: Callable[[], object]) -> object:
    handled = threading.Event()

    def stop(number: int, frame: object) -> None:
        handled.set()
        sys.unraisablehook = lambda error: None  # a finalizer would print the interrupt
        raise KeyboardInterrupt

    listening, notified = socket.socketpair()
    notified.setblocking(False)
    signal.set_wakeup_fd(notified.detach())
    threading.Thread(target=_watch, args=(listening, handled), daemon=True).start()
    try:
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as it is for a job in the background
                signal.signal(number, stop)
        return command()
    finally:
        for number in _SIGNALS:  # the work is over, and its status stands
            signal.signal(number, signal.SIG_IGN)
        if handled.is_set():  # a library may have swallowed it, or raised its own error instead
            raise KeyboardInterrupt


def _watch(listening: socket.socket, handled: threading.Event) -> None:
    while listening.recv(1)[0] not in _SIGNALS:
        pass
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while time.monotonic() < deadline and not handled.wait(_PATIENCE_SECONDS):
        # Where the module is not loaded yet, no statement is running.
        module = sys.modules.get("armine_sql.engines.duckdb.engine")
        if engine := getattr(module, "DuckDBEngine", None):
            engine.interrupt_all()
    # Results and files are replaced in one step, so leaving without cleaning up loses nothing.
    # Spark has no transactions, and is given its time.
    time.sleep(max(0, deadline - time.monotonic()))
    if "pyspark" not in sys.modules:
        os._exit(interrupted())
