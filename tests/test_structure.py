"""The rules that the package's layout keeps. docs/architecture.md gives their reasons."""

import ast
import os
import re
import shutil
import subprocess
import sys

import jinja2
import pytest

from armine_sql.templates import TEMPLATES, Sql, render, render_for, sql
from tests.conftest import ROOT

PACKAGE = ROOT / "armine_sql"
LAYERS = ["options", "engines", "sources", "mining", "store", "analysis", "export", "api", "cli"]


def imported_layers(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom):
            modules = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        parts = (module.split(".") for module in modules)
        yield from (
            one[1] for one in parts if one[0] == "armine_sql" and one[1:2] and one[1] in LAYERS
        )


def test_every_folder_is_a_layer():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_nothing_imports_upward(layer):
    above = set(LAYERS[LAYERS.index(layer) + 1 :])
    upward = {
        str(file.relative_to(PACKAGE)): found
        for file in (PACKAGE / layer).rglob("*.py")
        if (found := above.intersection(imported_layers(file)))
    }
    assert upward == {}


def test_the_miner_never_asks_which_engine_it_has():
    asking = re.compile(
        r"(?i:duckdb|postgres|spark)|dialect\.name|\bScript\b|isinstance\(\w*engine"
    )
    files = (PACKAGE / "mining").rglob("*.py")
    assert [file.name for file in files if asking.search(file.read_text())] == []


def test_a_hole_refuses_a_string():
    holes = {"counted": Sql("SELECT 1"), "limit": 5, "condensed": False}
    assert "LIMIT 5" in render("mining/level#frequent", **holes).text
    with pytest.raises(TypeError, match="not str"):
        render("mining/level#frequent", **holes | {"counted": "SELECT 1"})
    with pytest.raises(TypeError, match="not str"):
        sql("SELECT {column}", column="user's text")


def test_a_hole_must_be_filled():
    with pytest.raises(jinja2.UndefinedError, match="counted"):
        render("mining/level#frequent", limit=5, condensed=False)


def test_an_override_replaces_only_its_own_blocks():
    assert "{% block packed %}" in (TEMPLATES / "mining/prepare/baskets.duckdb.sql").read_text()
    holes = {"hashed_tids": Sql("tid"), "lines": {"rows": Sql("t")}, "probed": 9}
    probe = "mining/prepare/baskets#are_scattered"
    assert render_for("duckdb", probe, **holes) != render_for("spark", probe) == render(probe)
    supports, holes = "mining/prepare/baskets#supports", {"transactions": Sql("t")}
    assert render_for("duckdb", supports, **holes) == render(supports, **holes)


def test_templates_are_compiled_once_and_work_without_a_place_to_keep_them(tmp_path):
    def compiles():
        """Whether a new process compiles a template that it renders."""
        program = """if True:
            from armine_sql import templates
            compiled, compile = [], templates._JINJA.compile
            templates._JINJA.compile = lambda *given: compiled.append(1) or compile(*given)
            assert "SELECT" in templates.render("mining/infer", candidates=1, counts=None).text
            print(bool(compiled))"""
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        command = [sys.executable, "-c", program]
        return subprocess.check_output(command, env=environment, text=True).strip() == "True"

    assert [compiles(), compiles()] == [True, False]
    [folder] = tmp_path.iterdir()
    shutil.rmtree(folder)
    folder.write_text("in the way")
    assert compiles()
