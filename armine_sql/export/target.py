"""Where output may go, and putting it there in one step."""

import contextlib
import glob
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from armine_sql.errors import EngineError, OptionError, ResultError
from armine_sql.export.formats import WRITERS
from armine_sql.sources.files import is_database


def source_files(file: str | None, options: Mapping[str, Any]) -> tuple[str, ...]:
    """What may name a file that a run reads: its source, its taxonomy, any string in its query."""
    quoted = re.findall(r"['\"]([^'\"]+\.\w+)['\"]", options.get("query") or "")
    return tuple(filter(None, (file, options.get("taxonomy"), *quoted)))


def check_target(path: Path, sources: Iterable[str] = ()) -> None:
    """Refuse, before any work, a file that cannot or must not be written."""
    if path.suffix.lower() not in WRITERS:
        raise OptionError(
            f"--output {path} names no format. End it in one of {', '.join(WRITERS)}."
        )
    if not path.parent.is_dir():
        raise OptionError(f"--output {path} is in a folder that does not exist. Make it first.")
    if not path.exists():
        return
    if not path.is_file() or is_database(path):
        kind = "a database" if path.is_file() else "not a plain file"
        raise OptionError(f"--output {path} is {kind}. Choose another name.")
    if any(path.samefile(file) for source in sources for file in _files(source)):
        raise OptionError(f"--output {path} is the data that was mined. Choose another name.")
    if not os.access(path, os.W_OK):
        raise ResultError(f"{path} is read-only. Change its permissions, or choose another name.")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft in a folder of its own, which takes the file's place once it is whole."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".armine-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise ResultError(
            f"Could not write {path}: {error.strerror}. Check the folder's space and permissions."
        ) from error
    except EngineError as error:
        raise EngineError(str(error).replace(str(draft), str(path)), error.sql) from error


def _files(source: str) -> list[Path]:
    """The files at a path, a pattern or a folder of Parquet files."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path raises on an unknown user)
    matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    return [file for file in (path, *matches, *path.rglob("*.parquet")) if file.is_file()]
