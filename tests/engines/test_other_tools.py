"""In one process with SQLMesh, which patches sqlglot, and in a marimo notebook."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from armine_sql import script
from tests.conftest import ROOT

NOTEBOOK = """
import marimo

app = marimo.App()

@app.cell
def _():
    import armine_sql
    rules = armine_sql.mine(None, [["a", "b"], ["a"]], minsup=1, minconf=1).rules
    return (rules,)

print(app.run()[1]["rules"].select("antecedent_text, consequent_text").fetchall())
"""


def output(tool, code, tmp_path):
    if not find_spec(tool):
        pytest.skip(f"{tool} is not installed")
    (file := tmp_path / "program.py").write_text(f"import sys; sys.path[0] = {str(ROOT)!r}\n{code}")
    return subprocess.run([sys.executable, file], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("dialect", ["postgres", "spark"])
def test_sqlmesh_changes_nothing_in_the_translation(dialect, tmp_path):
    options = {"minsup": "1%", "max_len": 3, "by": "shop", "value": "price"}
    code = f"import sqlmesh, armine_sql; print(armine_sql.script({dialect!r}, **{options}))"
    assert output("sqlmesh", code, tmp_path).split() == script(dialect, **options).split()


def test_a_marimo_notebook(tmp_path):
    assert output("marimo", NOTEBOOK, tmp_path) == "[('b', 'a')]\n"
