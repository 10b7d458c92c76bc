"""Data files of every kind, as grids of rows and columns."""

from importlib import import_module
from pathlib import Path
from typing import Any

from armine_sql.errors import SourceError

STANDARD_INPUT = Path("-")


def library(module: str, extra: str, label: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise SourceError(f"To read {label}, run: pip install 'armine-sql[{extra}]'") from None
