"""DuckDB's files: telling one, and making a new one."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from armine_sql.errors import ResultError
from armine_sql.scratch import scratch_folder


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


@contextlib.contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Where to write a database. A new one gets its name only once it is complete and closed."""
    if path.exists():
        yield path
        return
    path = path.resolve()
    if not os.access(path.parent, os.W_OK):
        raise ResultError(f"{path} is in a read-only folder. Choose another.")
    with scratch_folder(path.parent) as folder:
        yield folder / path.name
        if path.exists():
            raise ResultError(f"Another program made {path} meanwhile. Run this again.")
        Path(f"{path}.wal").unlink(missing_ok=True)  # a deleted database's log would be replayed
        for file in filter(Path.is_file, sorted(folder.iterdir(), reverse=True)):  # the log first
            file.rename(path.with_name(file.name))
