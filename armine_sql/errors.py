"""The errors that armine-sql raises. Each message names the cause and the next step."""

import contextlib
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from armine_sql.credentials import masked
from armine_sql.keywords import with_keywords

# What drivers call the fault of a statement, and not of the machine: PEP 249's names, and Spark's.
_FAULTY_SQL = {"ProgrammingError", "DataError", "NotSupportedError", "AnalysisException"}


class ArmineError(Exception):
    """The base of every error that armine-sql raises. None shows a credential.

    `origin` is a statement or URL whose credentials the message may quote by themselves.
    Messages are written with the command line's flags, and Python reads them as keywords.
    """

    names_flags = False  # set while a command runs

    def __init__(self, message: str, *, origin: str = "") -> None:
        super().__init__(masked(message, origin))
        cause = sys.exception()
        while cause is not None:  # a traceback also prints the errors that led to this one
            cause.args = tuple(masked(a, origin) if isinstance(a, str) else a for a in cause.args)
            cause = cause.__context__

    def __str__(self) -> str:
        return worded(super().__str__())


def worded(message: str) -> str:
    """A message as its reader would type the options in it."""
    return message if ArmineError.names_flags else with_keywords(message)


class OptionError(ArmineError, ValueError):
    """An option has a bad value, or clashes with another."""


class SourceError(ArmineError):
    """The data to mine is missing, malformed or ambiguous."""


class BudgetError(ArmineError):
    """The run would find more itemsets or rules than its budget allows."""


class ResultError(ArmineError):
    """Results cannot be stored where asked, or are not where they were looked for."""


class EngineError(ArmineError):
    """The database refused a connection or a statement, which is kept in `sql`."""

    def __init__(self, message: str, sql: str | None = None, *, origin: str = "") -> None:
        super().__init__(message, origin=f"{origin}\n{sql or ''}")
        self.sql = sql and masked(sql)


@contextlib.contextmanager
def blaming(**given: str | None) -> Iterator[None]:
    """If the engine finds fault with a statement that holds these options' SQL, name them."""
    try:
        yield
    except EngineError as error:
        kinds = {kind.__name__ for kind in type(error.__cause__).__mro__}
        texts = {key: masked(text.strip().rstrip(";")) for key, text in given.items() if text}
        flags = " or ".join(
            f"--{key}" for key, text in texts.items() if f"({text}" in (error.sql or "")
        )
        if not flags or not kinds & _FAULTY_SQL:
            raise
        raise EngineError(
            f"The SQL of {flags} failed: {error} "
            "Check its columns and types. Text goes in 'single quotes'.",
            error.sql,
        ) from error


def library(module: str, package: str) -> Any:
    """Import what only some features need, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise ResultError(f"This needs {module}. Install it with: pip install {package}") from None
