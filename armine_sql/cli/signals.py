"""Make Ctrl-C and `kill` stop a command at once, even inside a long statement.

Python handles a signal only when its main thread is free, and DuckDB can keep that thread for the
whole of a join. So a second thread hears of each signal, and interrupts DuckDB if need be.
"""

import signal
import socket
import sys
import threading

_PATIENCE_SECONDS = 0.2


def stop_on_signals() -> None:
    handled = threading.Event()

    def stop(number: int, frame: object) -> None:
        handled.set()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is for a job in the background
            signal.signal(number, stop)
    listening, notified = socket.socketpair()
    notified.setblocking(False)
    signal.set_wakeup_fd(notified.detach())
    threading.Thread(target=_watch, args=(listening, handled), daemon=True).start()


def _watch(listening: socket.socket, handled: threading.Event) -> None:
    while listening.recv(1)[0] not in (signal.SIGINT, signal.SIGTERM):
        pass
    while not handled.wait(_PATIENCE_SECONDS):
        # Where the module is not loaded yet, no statement is running.
        if engine := getattr(sys.modules.get("armine_sql.engines.duck"), "DuckDBEngine", None):
            engine.interrupt_all()
