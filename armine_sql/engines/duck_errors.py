"""Reword DuckDB's errors for users."""

import duckdb

_NEXT_STEPS = {
    "Could not set lock": "Another program has the file open. Close it there, or work on a copy.",
    "not a valid DuckDB database": "Give a DuckDB file here.",
    "Permission denied": "Check its permissions, or write to another file (run takes --save).",
    "No space left": "Free some disk space. The source and earlier results are unchanged.",
    "Out of Memory": "Raise --memory-limit, or lower --threads.",
}


def explain(error: duckdb.Error) -> str:
    """DuckDB's message on one line, without its echo of our SQL, and what to do about it."""
    cause = " ".join(str(error).split("\n\n")[0].split("\nLINE ")[0].split())
    cause = cause.split(" See also ")[0].rstrip(".") + "."
    return next((f"{cause} {step}" for sign, step in _NEXT_STEPS.items() if sign in cause), cause)
