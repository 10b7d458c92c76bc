"""DuckDB's files."""

from pathlib import Path


def is_database(path: Path) -> bool:
    """Whether this is a DuckDB file, whatever its name."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(20)
    except OSError:
        return False
    return head[8:12] == b"DUCK" and b"\0" in head[12:]
