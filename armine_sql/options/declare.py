"""Declare an option once, as a dataclass field that serves both Python and the command line."""

from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any


def option(default: Any, help: str, *, metavar: str | None = None, group: str = "Options") -> Any:
    """A field whose name is the keyword and, with dashes, the flag. A tuple is repeatable."""
    return field(default=default, metadata={"help": help, "metavar": metavar, "group": group})


def switch(help: str, group: str = "Options") -> Any:
    """An option that is off unless it is given, and so has no flag that starts with --no."""
    metadata = option(False, help, group=group).metadata
    return field(default=False, metadata={**metadata, "switch": True})


def known(declaration: type, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the keywords that a dataclass declares."""
    names = {one.name for one in fields(declaration)}
    return {key: value for key, value in keywords.items() if key in names}


def flag(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")
