"""Time a function in a process of its own, with a limit on its time and memory."""

import gc
import multiprocessing
import os
import resource
import signal
import time

MOST_MEMORY = int(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 0.75)


def isolated(function, *arguments):
    """The function's result, or None if it was stopped or failed."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def child():
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        sender.send(function(*arguments))

    process = context.Process(target=child)
    process.start()
    process.join()
    return receiver.recv() if receiver.poll() else None


def timed(work, limit=0):
    """Seconds and peak megabytes. Past the limit in seconds, the process ends."""
    gc.disable()  # its pauses would double the time of miners that return Python lists
    signal.setitimer(signal.ITIMER_REAL, limit)
    started = time.perf_counter()
    work()
    seconds = time.perf_counter() - started
    signal.setitimer(signal.ITIMER_REAL, 0)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
