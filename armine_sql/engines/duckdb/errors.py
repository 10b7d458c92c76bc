"""Reword DuckDB's errors for users."""

import re

import duckdb

from armine_sql.engines.base import CLOSED

_NEXT_STEPS = {
    "Could not set lock": "Another program has the file open. Close it there, or work on a copy.",
    "not a valid DuckDB database": "Give a DuckDB file here.",
    "Could not read enough bytes": "The file is damaged. Copy it again, or use a backup.",
    "Connection already closed": CLOSED,
    "Permission denied": "Check its permissions, or write to another file (run takes --save).",
    "No space left": "Free some disk space. The source and earlier results are unchanged.",
    "Out of Memory": "Raise --memory-limit, or lower --threads.",
}


def explain(error: duckdb.Error) -> str:
    """DuckDB's message on one line, without its echo of our SQL, and what to do about it."""
    cause = " ".join(str(error).split("\n\n")[0].split("\nLINE ")[0].split())
    cause = re.sub(r"^(?!Out of Memory)[A-Za-z ]+ Error: ", "", cause.split(" See also ")[0])
    cause += "" if cause.endswith((".", "!", "?")) else "."
    return next((f"{cause} {step}" for sign, step in _NEXT_STEPS.items() if sign in cause), cause)
