"""The dbt project in docs/dbt, built by dbt-duckdb with the commands that the docs give."""

import csv
import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from math import ceil

import duckdb
import pytest

import armine_sql
from tests import oracle
from tests.conftest import ROOT

pytest.importorskip("dbt.adapters.duckdb", reason="dbt-duckdb is not installed")

COLUMNS = "antecedent_text, consequent_text, support_count"


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    unwanted = shutil.ignore_patterns("target", "logs", "*.duckdb")
    return shutil.copytree(ROOT / "docs" / "dbt", tmp_path / "docs" / "dbt", ignore=unwanted)


def run(project, code, *arguments):
    environment = os.environ | {"DO_NOT_TRACK": "1", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def build(project, *arguments):
    return run(project, "from dbt.cli.main import cli; cli()", "build", *arguments)


def write_macro(project, *more, minsup="1%"):
    page = (ROOT / "docs" / "scripts.md").read_text()
    [line] = [line for line in page.splitlines() if "> macros/" in line]
    _, *arguments, _, file = shlex.split(line.replace("--minsup 1%", f"--minsup {minsup}"))
    done = run(project, "from armine_sql.cli import main; main()", *arguments, *more)
    assert done.returncode == 0, done.stderr
    (project / file).write_text(done.stdout)


def query(project, select):
    with duckdb.connect(project / "shop.duckdb", read_only=True) as con:
        return sorted(con.execute(select).fetchall())


def expected_rules(percent, *, store=None, max_len=3, floor=1):
    baskets = defaultdict(set)
    with (ROOT / "data" / "orders.csv").open() as file:
        for row in csv.DictReader(file):
            if int(row["quantity"]) > 0 and store in (None, row["store"]):
                baskets[row["order_id"]].add(row["product"])
    min_count = max(floor, ceil(len(baskets) * percent / 100))
    found = oracle.rules(oracle.itemsets(baskets.values(), min_count, max_len), "0.5")
    assert found
    return sorted(
        (", ".join(left), ", ".join(right), n) for (left, right), (n, *_) in found.items()
    )


def test_the_macro_and_the_python_model_agree_with_the_oracle(project):
    write_macro(project)
    done = build(project)
    assert done.returncode == 0, done.stdout
    expected = expected_rules(1)
    assert query(project, f"SELECT {COLUMNS} FROM basket_rules") == expected
    station = query(project, f"SELECT {COLUMNS} FROM store_rules WHERE store = 'Station'")
    assert station == expected_rules(2, store="Station", max_len=4, floor=10)

    # The second night passes its budget: the macro's model fails, and the other is built again.
    write_macro(project, "--max-rules", "2", minsup=5)
    done = build(project)
    assert "There are over 2 rules" in done.stdout
    assert "PASS=2 WARN=0 ERROR=1" in done.stdout
    assert query(project, f"SELECT {COLUMNS} FROM basket_rules") == expected
    assert query(project, f"SELECT {COLUMNS} FROM armine.rules") == expected


def test_the_macro_runs_after_its_source_and_keeps_jinja_as_text(project):
    odd = "{{ 6 * 7 }} {% endmacro %} {# {{{\r"
    source = "SELECT unnest([1, 1]) AS tid, unnest(['a', decode(unhex('{}'))]) AS item"
    (project / "models" / "odd.sql").write_text(source.format(odd.encode().hex()))
    options = {"table": "odd", "consequent": odd, "minsup": 1, "max_len": 2}
    macro = armine_sql.script("duckdb", dbt="mine_orders", **options)
    (project / "macros" / "mine_orders.sql").write_text(macro)
    done = build(project, "--select", "+basket_rules")
    assert done.returncode == 0, done.stdout
    assert query(project, f"SELECT {COLUMNS} FROM basket_rules") == [("a", odd, 1)]
