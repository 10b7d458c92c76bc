"""The command line: it parses, calls the API and prints.

A command is a function that `app` lists. It takes its options from `flags`, calls `armine_sql`
(which loads the engines only then), prints through `printing`, and lets errors rise to `exits`.
Its docstring is its help, and the last paragraph of that is its examples.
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
