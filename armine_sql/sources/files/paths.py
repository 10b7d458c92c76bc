"""Find the files that a path means, and the table that a folder of them may be."""

import glob
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from armine_sql.errors import SourceError
from armine_sql.sources.files import STANDARD_INPUT

# Such a table keeps old Parquet files beside the live ones, and lists the live ones here.
TABLE_LOGS = {
    "Delta": "_delta_log",
    "Iceberg": "metadata/*.metadata.json*",
    "Hudi": ".hoodie",
    "Paimon": "snapshot/snapshot-*",
    "DuckLake": "ducklake-*.parquet",
}


def files_at(path: Path, scratch: Path) -> list[Path]:
    """A file, the matches of a pattern, or a folder's Parquet files. A pipe is saved first."""
    if path == STANDARD_INPUT or (path.exists() and not path.is_file() and not path.is_dir()):
        piped = nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb")
        with piped as stream, (scratch / "input").open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        return [scratch / "input"]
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
    _refuse_logged_tables(path, files)
    return files


def _refuse_logged_tables(path: Path, files: list[Path]) -> None:
    for folder in sorted({folder for file in files for folder in file.resolve().parents}):
        for kind, log in TABLE_LOGS.items():
            if any(folder.glob(log)):
                export = f"Export the live rows with a tool that reads {kind}, and mine those."
                raise SourceError(
                    f"{path} has files of the {kind} table {folder}, which may hold deleted rows. "
                    + ("Name that folder itself, and use --filter." if kind == "Delta" else export)
                )
