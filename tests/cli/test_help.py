import inspect
import re
import shlex
from dataclasses import fields
from itertools import takewhile

import pytest

import armine_sql
from armine_sql.options.declare import flag
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions
from tests.cli import reference
from tests.cli.driving import cli, process

HEAVY = {"duckdb", "sqlglot", "rich", "pydantic", "pandas", "psycopg", "pyspark", "xlsxwriter"}
LIST_IMPORTS = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def test_help_imports_nothing_heavy():
    outcome = process("run", "--help", before=LIST_IMPORTS)
    assert outcome.status == 0 and "--minsup" in outcome.out
    assert "typer" in outcome.err.split() and not HEAVY & set(outcome.err.split())


def test_version_and_the_list_of_commands():
    assert cli("--version").out == f"armine-sql {armine_sql.__version__}\n"
    assert cli().out == cli("-h").out
    assert all(f"\n  {name} " in cli().out for name in reference.commands())


def test_run_has_a_flag_for_every_keyword():
    listed = set(re.findall(r"^  (--[-a-z]+)", cli("run", "--help").out, re.MULTILINE))
    assert {flag(field.name) for field in fields(MiningOptions) + fields(SourceOptions)} <= listed


@pytest.mark.parametrize("name", reference.commands())
def test_a_command_explains_each_option_and_its_examples_parse(name):
    command = reference.commands()[name]
    assert all(parameter.help for parameter in command.params)
    examples = inspect.cleandoc(command.epilog).splitlines()
    assert examples and all(example in cli(name, "--help").out for example in examples)
    for example in examples:
        program, named, *arguments = takewhile(">".__ne__, shlex.split(example))
        assert (program, named) == ("armine-sql", name)
        command.make_context(name, arguments)


def test_the_reference_has_every_command_and_option():
    written = reference.PAGE.read_text(encoding="utf-8").partition(reference.MARK)[2]
    assert written == reference.reference(), "run: python -m tests.cli.reference"
