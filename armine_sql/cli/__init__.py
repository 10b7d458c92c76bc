"""The command line: it parses, calls the API and prints.

A command takes its options from `flags`, imports the API inside its body, prints through
`printing`, and lets errors rise to `exits`. Its `epilog` is its examples, one to a line.
"""

import io
import sys

from armine_sql.cli.exits import exit_status
from armine_sql.cli.signals import stoppable


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # an item may not be in the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(exit_status(lambda: stoppable(_dispatch)))


def _dispatch() -> object:
    # Imported here, so that Ctrl-C is handled from the first moment.
    from armine_sql.cli.app import dispatch

    return dispatch(sys.argv[1:])
