"""Help in plain text, which prints in a fraction of the time that it takes to import rich."""

import inspect
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from armine_sql.cli.exits import exit_status

# Sections in this order come first; any other follows as it is met.
_LEADING = ("Arguments", "Thresholds", "What to mine", "Mining less")
_FLAG_WIDTH = 24


class _WithExamples:
    """The epilog is a list of examples."""

    epilog: str | None

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Examples"):
            for line in inspect.cleandoc(self.epilog or "").splitlines():
                formatter.write(f"  {line}".rstrip() + "\n")


class Command(_WithExamples, TyperCommand):
    """Options stand under their `rich_help_panel`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of a repeated flag that takes one value, the parser would silently keep the last."""
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for one in given:
            if given.count(one) > 1 and not (one.multiple or getattr(one, "is_flag", False)):
                ctx.fail(f"{one.opts[0]} takes one value, but was repeated. Give it once.")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (one for one in self.get_params(ctx) if isinstance(one, TyperArgument))
        return [*(_name(a) if a.required else f"[{_name(a)}]" for a in arguments), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading, records in sections(self, ctx).items():
            with formatter.section(heading):
                formatter.write_dl(records, col_max=_FLAG_WIDTH)


class Group(_WithExamples, TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        # Typer would make a failure of a closed pipe, and end without a word on Ctrl-C.
        invoke = super().invoke
        return exit_status(lambda: invoke(ctx))


def sections(command: TyperCommand, ctx: Any) -> dict[str, list[tuple[str, str]]]:
    """Each heading, with the name and the help of each parameter under it."""
    found: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _LEADING}
    for parameter in command.get_params(ctx):
        if isinstance(parameter, TyperArgument):
            found["Arguments"].append((_name(parameter), parameter.help or ""))
        elif record := parameter.get_help_record(ctx):
            heading = getattr(parameter, "rich_help_panel", None) or "Options"
            found.setdefault(heading, []).append(record)
    found["Options"] = found.pop("Options", [])  # last
    return {heading: records for heading, records in found.items() if records}


def _name(argument: TyperArgument) -> str:
    return argument.metavar or str(argument.name).upper()
