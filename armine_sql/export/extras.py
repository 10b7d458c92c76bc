"""Import a library that only some exports need."""

from importlib import import_module
from typing import Any

from armine_sql.errors import ResultError


def library(module: str, package: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ResultError(f"This needs {module}. Install it with: pip install {package}") from None
