"""Reword PostgreSQL's errors for users, and keep passwords out of them."""

from typing import Any

import psycopg

from armine_sql.engines.base import CLOSED
from armine_sql.errors import EngineError

_NEXT_STEPS: dict[type[psycopg.Error], str] = {
    psycopg.errors.InsufficientPrivilege: (
        "Ask its owner for a GRANT. If you may read only some columns, name them in --query."
    ),
    psycopg.errors.ReadOnlySqlTransaction: "Connect to the primary, as a role that may write.",
    psycopg.errors.DependentObjectsStillExist: (
        "This run would drop or reshape it. Drop what depends on it, or choose another schema "
        "with --into. The earlier results are unchanged."
    ),
    psycopg.errors.SerializationFailure: (
        "Someone else wrote here after your transaction began. Roll back, and run again."
    ),
    psycopg.errors.DiskFull: "Free some disk space. The source and earlier results are unchanged.",
}
_RAISED = 'invalid input syntax for type boolean: "'  # how error() shows, once translated


def open_connection(url: str) -> psycopg.Connection[Any]:
    """libpq quotes the parts of a URL that it cannot read, and these could hold the password."""
    login = url.partition("://")[2].rpartition("@")[0]
    try:
        if any(mark in login for mark in "@/?"):
            raise psycopg.ProgrammingError
        return psycopg.connect(
            url, autocommit=True, client_encoding="UTF8", fallback_application_name="armine-sql"
        )
    except (psycopg.ProgrammingError, UnicodeError):
        message = (
            "The URL is malformed. Write postgresql://user:password@host:port/database, "
            "with any @, /, ?, % or space in its parts percent-encoded."
        )
    except psycopg.Error as error:
        cause = str(error).split("\n")[0].removeprefix("connection failed: ").rstrip(".")
        message = f"Could not connect to PostgreSQL: {' '.join(cause.split())}. Check the URL."
    raise EngineError(message, origin=url)  # out here, it keeps no link to the caught error


def explain(error: psycopg.Error) -> str:
    cause = error.diag.message_primary or str(error).split("\n")[0]
    if cause == "the connection is closed":
        return CLOSED
    if isinstance(error, psycopg.errors.RaiseException) and cause.endswith("."):
        return cause
    if cause.startswith(_RAISED) and cause.endswith('."'):
        return cause.removeprefix(_RAISED).removesuffix('"')
    if isinstance(error, psycopg.errors.DependentObjectsStillExist):
        cause = error.diag.message_detail or cause
    sentence = f"PostgreSQL: {'; '.join(cause.splitlines()).rstrip('.')}."
    if cause.startswith("must be owner"):
        return f"{sentence} Run as its owner, or choose another schema with --into."
    return f"{sentence} {_NEXT_STEPS.get(type(error), '')}".rstrip()
