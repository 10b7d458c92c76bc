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
    from armine_sql.api.compare import compare
    from armine_sql.api.load import load
    from armine_sql.api.mine import mine, open_result
    from armine_sql.api.preview import preview
    from armine_sql.api.related import Related, related
    from armine_sql.api.result import Result
    from armine_sql.api.script import script
    from armine_sql.mining.job import Progress

__all__ = [
    "ArmineError",
    "BudgetError",
    "EngineError",
    "OptionError",
    "Progress",
    "Related",
    "Result",
    "ResultError",
    "SourceError",
    "__version__",
    "compare",
    "load",
    "mine",
    "open_result",
    "preview",
    "related",
    "script",
]


_HOMES = {
    "Progress": "mining.job",
    "Related": "api.related",
    "Result": "api.result",
    "compare": "api.compare",
    "load": "api.load",
    "mine": "api.mine",
    "open_result": "api.mine",
    "preview": "api.preview",
    "related": "api.related",
    "script": "api.script",
}


def __getattr__(name: str) -> Any:
    # The engines are imported on first use, so that `armine-sql --help` starts at once.
    if name in _HOMES:
        return getattr(import_module(f"armine_sql.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'armine_sql' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
