"""Find the files that a path means, and tell their kind by their first bytes."""

import glob
import shutil
import sys
from pathlib import Path

from armine_sql.errors import SourceError

STANDARD_INPUT = Path("-")


def is_database(path: Path) -> bool:
    """Whether this is a DuckDB file, whatever its name."""
    try:
        return path.is_file() and binary_kind(path) == "database"
    except OSError:
        return False


def binary_kind(path: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(20)
    if head[8:12] == b"DUCK" and b"\0" in head[12:]:
        return "database"
    if head.startswith(b"PAR1") and (not head[4:].isascii() or min(head[4:8], default=9) < 32):
        return "parquet"
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    return None


def files_at(path: Path, scratch: Path) -> list[Path]:
    """A file, the matches of a pattern, or a folder's Parquet files. A pipe is saved first."""
    if path == STANDARD_INPUT or (path.exists() and not path.is_file() and not path.is_dir()):
        return [_saved(path, scratch / "input")]
    if path.is_file():
        return [path]
    if path.is_dir():
        found, problem = list(path.rglob("*.parquet")), "is a folder with no Parquet files"
    else:
        matches = glob.glob(str(path.expanduser()), recursive=True)  # noqa: PTH207
        found, problem = [Path(match) for match in matches], "matches no file"
    files = sorted(file for file in found if file.is_file())
    if not files:
        raise SourceError(f"{path} {problem}. Check the path.")
    return files


def _saved(pipe: Path, copy: Path) -> Path:
    with copy.open("wb") as file:
        if pipe == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, file)
        else:
            with pipe.open("rb") as stream:
                shutil.copyfileobj(stream, file)
    return copy
