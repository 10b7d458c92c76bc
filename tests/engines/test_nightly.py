"""The job of docs/nightly.md, taken from the page, while a dashboard holds the results open."""

import csv
import re
import subprocess
import sys
from collections import defaultdict
from fractions import Fraction
from math import ceil
from pathlib import Path

import duckdb
import pytest

from tests import oracle
from tests.conftest import ROOT
from tests.test_docs import scratch  # noqa: F401

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the job uses GNU date"),
    pytest.mark.usefixtures("scratch"),
]

PAGE = (ROOT / "docs" / "nightly.md").read_text()
LAST_WEEK, TONIGHT = ("2025-03-26", "2025-06-23"), ("2025-04-02", "2025-06-30")


def block(language):
    [text] = re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    return text


def night(day):
    Path("history").mkdir(exist_ok=True)
    return subprocess.run(["sh", "-c", block("sh"), "job", day], capture_output=True, text=True)


def confidences(first, last):
    baskets = defaultdict(set)
    with Path("data/orders.csv").open() as file:
        for row in csv.DictReader(file):
            if first <= row["ordered_on"] <= last:
                baskets[row["order_id"]].add(row["product"])
    frequent = oracle.itemsets(baskets.values(), ceil(Fraction(len(baskets), 100)), max_len=4)
    return {
        (", ".join(left), ", ".join(right)): both / antecedent
        for (left, right), (both, antecedent, _) in oracle.rules(frequent, "0.3").items()
    }


def open_dashboard():
    return duckdb.connect("rules.duckdb", read_only=True)


def shown(dashboard):
    select = "SELECT antecedent_text, consequent_text, confidence FROM armine.rules"
    return {(left, right): value for left, right, value in dashboard.sql(select).fetchall()}


def test_a_dashboard_reads_throughout_and_the_weeks_join_on_rule_key():
    old, new = confidences(*LAST_WEEK), confidences(*TONIGHT)
    assert night(LAST_WEEK[1]).returncode == 0
    with open_dashboard() as dashboard:
        in_place = ["armine-sql", "run", "data/baskets.csv", "--minsup=3", "--save=rules.duckdb"]
        assert (
            "Could not set lock" in subprocess.run(in_place, capture_output=True, text=True).stderr
        )
        assert night(TONIGHT[1]).returncode == 0
        assert shown(dashboard) == pytest.approx(old)

    assert "no baskets" in night("2030-01-01").stderr
    assert not Path("history/2030-01-01.duckdb").exists()
    with open_dashboard() as dashboard:
        assert shown(dashboard) == pytest.approx(new)

    with duckdb.connect() as con:
        changes = con.execute(block("sql")).fetchall()
    expected = (
        dict.fromkeys(old, ("gone", None))
        | dict.fromkeys(new, ("new", None))
        | {rule: ("kept", pytest.approx(new[rule] - old[rule])) for rule in old.keys() & new}
    )
    assert {status for status, _ in expected.values()} == {"new", "gone", "kept"}
    assert {(left, right): (status, change) for left, right, status, change in changes} == expected
    assert len(changes) == len(expected)
