"""The command line: it parses, calls the API and prints.

A command takes its options from `flags`, imports the API inside its body, prints through
`printing`, and lets errors rise to `exits`. Its `epilog` is its examples, one to a line.
"""

import signal
import sys

from armine_sql.cli.exits import exit_status


def main() -> None:
    # `kill` and `timeout` get the same tidy end as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(exit_status(_dispatch))


def _dispatch() -> object:
    # Imported here, so that Ctrl-C is handled from the first moment.
    from armine_sql.cli.app import dispatch

    return dispatch(sys.argv[1:])
