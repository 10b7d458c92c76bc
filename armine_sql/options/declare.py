"""Declare an option once, as a dataclass field that serves both Python and the command line."""

from dataclasses import field
from typing import Any


def option(default: Any, help: str, *, metavar: str | None = None, group: str = "Options") -> Any:
    """A field whose name is the keyword and, with dashes, the flag. A tuple is repeatable."""
    return field(default=default, metadata={"help": help, "metavar": metavar, "group": group})


def flag(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")
