"""Association rules mined inside the database, in generated SQL."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from armine_sql.errors import (
    ArmineError,
    BudgetError,
    EngineError,
    OptionError,
    ResultError,
    SourceError,
)
from armine_sql.version import VERSION as __version__

if TYPE_CHECKING:
    from armine_sql.api.comparing import compare
    from armine_sql.api.loading import load
    from armine_sql.api.mining import mine, open_result
    from armine_sql.api.previewing import preview
    from armine_sql.api.scripting import script
    from armine_sql.mining.job import Progress
    from armine_sql.result import Result

__all__ = [
    "ArmineError",
    "BudgetError",
    "EngineError",
    "OptionError",
    "Progress",
    "Result",
    "ResultError",
    "SourceError",
    "__version__",
    "compare",
    "load",
    "mine",
    "open_result",
    "preview",
    "script",
]


_HOMES = {
    "Progress": "mining.job",
    "Result": "result",
    "compare": "api.comparing",
    "load": "api.loading",
    "mine": "api.mining",
    "open_result": "api.mining",
    "preview": "api.previewing",
    "script": "api.scripting",
}


def __getattr__(name: str) -> Any:
    # The engines are imported on first use, so that `armine-sql --help` starts at once.
    if name in _HOMES:
        return getattr(import_module(f"armine_sql.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'armine_sql' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
