"""The reference in docs/cli.md, made from the commands. To bring the page up to date:

python -m tests.cli.reference
"""

import inspect
import re

import typer

from armine_sql.cli.app import PROGRAM, app
from armine_sql.cli.help import sections
from tests.cli.driving import ROOT

PAGE = ROOT / "docs" / "cli.md"
MARK = "<!-- The rest is made by `python -m tests.cli.reference`. -->\n"


def commands():
    return typer.main.get_command(app).commands


def reference():
    described = {}
    return "".join(_section(name, command, described) for name, command in commands().items())


def _section(name, command, described):
    """`described` holds each option that an earlier command has, which is then only named."""
    context = typer.Context(command, help_option_names=[])
    usage = " ".join([PROGRAM, name, *command.collect_usage_pieces(context)])
    rows, shared = [], {}
    for record in (record for some in sections(command, context).values() for record in some):
        first = described.setdefault(record, name) if record[0].startswith("-") else name
        if first == name:
            rows.append(f"| `{record[0]}` | {_escaped(record[1])} |\n")
        else:
            shared.setdefault(first, []).append(f"`{re.search(r'--[-a-z]+', record[0])[0]}`")
    text = f"\n### {name}\n\n`{usage}`\n\n{inspect.cleandoc(command.help)}\n"
    text += "\n| Option | Meaning |\n|---|---|\n" + "".join(rows)
    return text + "".join(
        f"\nAs for [{first}](#{first}): {', '.join(flags)}.\n" for first, flags in shared.items()
    )


def _escaped(text):
    text = re.sub(r" +\[default: (.*)\]", r" Default: \1.", text).replace(
        "  [required]", " Required."
    )
    return re.sub(r"([*|<])", r"\\\1", text)


if __name__ == "__main__":
    guide = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    PAGE.write_text(guide + MARK + reference(), encoding="utf-8")
