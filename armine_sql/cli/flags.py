"""Arguments and options that commands share, and flags made from the fields of a dataclass."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from armine_sql.options.declare import flag

Command = Callable[..., None]


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help)


def valued(metavar: str, help: str, *names: str, group: str | None = None) -> Any:
    # Typer would refuse a path that cannot be read, though it may only be written.
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=group, readable=False)


def switch(name: str, help: str, group: str | None = None) -> Any:
    return typer.Option(name, help=help, rich_help_panel=group)


_SOURCE = "A DuckDB file, a data file (- is standard input) or a server's URL."
_OUTPUT = "Write every row to a .csv, .json, .jsonl, .parquet or .xlsx file."
Source = Annotated[str, argument("SOURCE", _SOURCE)]
Database = Annotated[str, argument("DB", "The DuckDB file or server's URL that has the results.")]
Into = Annotated[str, valued("SCHEMA", "The schema of the results.", "--into")]
Output = Annotated[Path | None, valued("FILE", _OUTPUT, "--output", "-o")]
Replace = Annotated[
    bool, switch("--replace", "Let --output overwrite a file that it did not write.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print only results and errors.")]


def with_flags(
    *declarations: type,
    only: Collection[str] | None = None,
    without: Collection[str] = (),
    group: str | None = None,
) -> Callable[[Command], Command]:
    """Give a command a flag for each field. Those that the user gives arrive in its `**options`.

    It can be stacked. `group` is a heading in the help, in the place of the fields' own.
    """
    chosen = {
        field.name: _parameter(field, group)
        for declaration in declarations
        for field in fields(declaration)
        if (only is None or field.name in only) and field.name not in without
    }

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_given(**values: Any) -> None:
            command(**{k: v for k, v in values.items() if k not in chosen or v is not None})

        parameters = inspect.signature(command).parameters.values()
        own = [one for one in parameters if one.kind is not one.VAR_KEYWORD]
        with_given.__signature__ = inspect.Signature([*own, *chosen.values()])  # type: ignore[attr-defined]
        return with_given

    return decorate


def _parameter(field: Field[Any], group: str | None) -> inspect.Parameter:
    kind, name = _kind(field), flag(field.name)
    has_default = field.default not in (None, ()) and kind is not bool
    option = typer.Option(
        f"{name}/--no-{name[2:]}" if kind is bool and "switch" not in field.metadata else name,
        help=field.metadata["help"] + f"  [default: {field.default}]" * has_default,
        metavar=field.metadata["metavar"],
        rich_help_panel=group or field.metadata["group"],
        show_default=False,
    )
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


def _kind(field: Field[Any]) -> Any:
    """Thresholds stay text, which the API reads exactly."""
    if field.default == ():
        return list[str]
    return next((kind for kind in (bool, int) if field.type in (kind, kind | None)), str)
