"""How a command ends. Commands only raise; the message and the exit status are made here."""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TextIO

from armine_sql.cli.printing import printable
from armine_sql.credentials import masked
from armine_sql.errors import ArmineError, OptionError

DONE, FAILED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


def exit_status(command: Callable[[], object]) -> int:
    named_flags, ArmineError.names_flags = ArmineError.names_flags, True
    try:
        status = command()
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        discard(sys.stdout)
        discard(sys.stderr)
        return DONE
    except KeyboardInterrupt:
        return interrupted()
    except ArmineError as error:
        return _failed(str(error), WRONG_USAGE if isinstance(error, OptionError) else FAILED)
    except OSError as error:
        discard(sys.stdout)
        return _failed(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
    finally:
        ArmineError.names_flags = named_flags
    return status if isinstance(status, int) else DONE


@cache  # said once, whoever comes here first
def interrupted() -> int:
    print("Interrupted.", file=sys.stderr, flush=True)
    return INTERRUPTED


def _failed(message: str, status: int = FAILED) -> int:
    print(f"Error: {printable(masked(message))}", file=sys.stderr)
    return status


def discard(stream: TextIO) -> None:
    """Silence a stream that has failed, or Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
