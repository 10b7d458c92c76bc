"""Run the examples of each page in order, in a folder that holds a copy of data/.

In a `console` block, the lines after a `$ command` are its output, and `...` stands for any text.
A `sql` block runs against shop.duckdb. Blocks of `sh` and `text` are not run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python|sql)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LAUNCHER = f'#!/bin/sh\nexec "{sys.executable}" -c "from armine_sql.cli import main; main()" "$@"\n'


def commands(block):
    for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, output = step.partition("\n")
        yield command, output


def shows(output, expected):
    parts = ("".join(part.split()) for part in expected.split("..."))
    return re.fullmatch(".*".join(map(re.escape, parts)), "".join(output.split()))


def run_console(block):
    for command, expected in commands(block):
        done = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode == 0 or expected.lower().startswith("error"), done.stdout
        assert not expected.strip() or shows(done.stdout, expected), f"$ {command}\n{done.stdout}"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    launcher = tmp_path / "bin" / "armine-sql"
    launcher.parent.mkdir()
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)
    path = [launcher.parent, Path(sys.executable).parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, path)))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, scratch):
    names = {}
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            run_console(block)
        elif language == "python":
            exec(compile(block, page.name, "exec"), names)
        else:
            with duckdb.connect("shop.duckdb") as con:
                con.execute(block).fetchall()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
