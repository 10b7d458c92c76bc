"""Folders for work in progress. One that `kill -9` left behind is removed when the next is made."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PREFIX = ".armine-scratch-"


@contextlib.contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder in `parent`, or else among the system's temporary files."""
    parent = parent or Path(tempfile.gettempdir())
    for other in parent.glob(_PREFIX + "*"):
        with _locked(other, wait=False) as is_abandoned:
            if is_abandoned:
                shutil.rmtree(other, ignore_errors=True)
    while True:
        with (
            tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as made,
            _locked(folder := Path(made), wait=True),
        ):
            if folder.is_dir():  # another process may remove it in the moment before the lock
                yield folder
                return


@contextlib.contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[bool]:
    """Whether we got the lock, which the system releases however a process ends."""
    with contextlib.ExitStack() as opened:
        is_held = False
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                opened.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                is_held = True
        yield is_held
