"""Where output may go, and putting it there in one step."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import EngineError, OptionError, ResultError
from armine_sql.scratch import scratch_folder


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise OptionError(f"{path!r} is not a path. Name a file.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path raises on an unknown user)


def check_target(path: Path, is_ours: Callable[[Path], bool], *, replace: bool) -> None:
    """Refuse, before any work, a file that cannot or must not be written."""
    with writing(path):
        if not path.parent.is_dir():
            raise OptionError(f"--output {path} is in a folder that does not exist. Make it first.")
        if not path.exists():
            return
        if not path.is_file() or is_database(path):
            kind = "a database" if path.is_file() else "not a plain file"
            raise OptionError(f"--output {path} is {kind}. Choose another name.")
        if not (replace or path.stat().st_size == 0 or is_ours(path)):
            raise OptionError(
                f"--output {path} exists, and is not an earlier output of armine-sql. "
                "Choose another name, or add --replace to overwrite it."
            )
    if not os.access(path, os.W_OK):
        raise ResultError(f"{path} is read-only. Change its permissions, or choose another name.")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft in a folder of its own, which takes the file's place once it is whole."""
    target = Path(os.path.realpath(path))
    with writing(path), scratch_folder(target.parent) as folder:
        draft = folder / "draft"
        try:
            yield draft
        except EngineError as error:
            error.args = (str(error).replace(str(draft), str(path)),)
            raise
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ResultError(
            f"Could not write {path}: {error.strerror}. Check the folder's space and permissions."
        ) from error
