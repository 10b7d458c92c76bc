"""Results of each stored format open, whole, with every command that reads.

Each folder's results.duckdb.gz holds the first 300 sample orders and four runs on them, a schema
each. Its views.json.gz holds what their views showed at the time. Never write them again.
"""

import gzip
import json
from pathlib import Path

import pytest

import armine_sql
from tests.cli.driving import cli

FOLDERS = {version: Path(__file__).parent / str(version) for version in (1, 2)}
SHOWN = {
    (version, into): views
    for version, folder in FOLDERS.items()
    for into, views in json.loads(gzip.decompress((folder / "views.json.gz").read_bytes())).items()
}
each_run = pytest.mark.parametrize(("version", "into"), list(SHOWN))


@pytest.fixture
def results(tmp_path, version):
    path = tmp_path / "results.duckdb"
    path.write_bytes(gzip.decompress((FOLDERS[version] / "results.duckdb.gz").read_bytes()))
    return path


def in_order(rows):
    """As JSON would give them back, with doubles cut to the digits that every version shares."""
    text = json.dumps(rows, default=str)
    return sorted(json.loads(text, parse_float=lambda x: f"{float(x):.9g}"), key=str)


def column(version, into, view, name):
    shown = SHOWN[version, into][view]
    return [row[shown["columns"].index(name)] for row in shown["rows"]]


@each_run
def test_every_view_shows_what_it_did(results, version, into):
    with armine_sql.open_result(results, into) as result:
        for view, shown in SHOWN[version, into].items():
            relation = getattr(result, view)
            assert relation.columns == shown["columns"], view
            assert in_order(relation.fetchall()) == in_order(shown["rows"]), view


@each_run
@pytest.mark.parametrize(
    ("command", "view", "key"),
    [
        (["rules"], "rules", "rule_id"),
        (["rules", "--measure", "improvement", "--sort", "phi"], "rules", "rule_id"),
        (["rules", "--significant"], "significant_rules", "rule_id"),
        (["itemsets"], "itemsets", "itemset_id"),
        (["itemsets", "--closed"], "closed_itemsets", "itemset_id"),
        (["itemsets", "--maximal"], "maximal_itemsets", "itemset_id"),
    ],
)
def test_listings_are_whole(results, version, into, command, view, key):
    if view not in SHOWN[version, into]:
        assert "--condensed" in cli(*command, results, "--into", into).words
        return
    listed = cli(command[0], results, "--into", into, *command[1:]).rows
    assert sorted(int(row[key]) for row in listed) == sorted(column(version, into, view, key))


@each_run
def test_a_rule_is_explained_with_examples(results, version, into):
    with armine_sql.open_result(results, into) as result:
        rule_id = column(version, into, "rules", "rule_id")[0]
        explained = result.explain(rule_id, trust_sql=True)
    assert any(example.holds_consequent for example in explained.examples)
    assert cli("explain", results, rule_id, "--into", into).status == 0


@each_run
def test_a_cart_gets_an_offer(results, version, into):
    with armine_sql.open_result(results, into) as result:
        best = result.rules.filter("consequent_size = 1").order("lift DESC").limit(1)
        rule = dict(zip(best.columns, best.fetchall()[0], strict=True))
        offers = result.recommend(rule["antecedent"], segment=rule.get("store"), categories=True)
        assert offers.fetchall()


@each_run
def test_a_report_holds_the_rules(results, version, into, tmp_path):
    page = tmp_path / "page.html"
    assert cli("report", results, "--into", into, "--output", page).status == 0
    with armine_sql.open_result(results, into) as result:
        assert "every rule of the run" in result.report(page).scope


@pytest.mark.parametrize(("version", "other"), [(1, "query"), (2, "taxonomy")])
def test_runs_and_segments_are_compared(results, other):
    assert cli("compare", results, "plain", other).rows
    assert cli("compare", results, "--rest", "--into", "segments").rows
    assert cli("compare", results, "Hillside", "Station", "--into", "segments").rows


@pytest.mark.parametrize("version", FOLDERS)
def test_a_new_run_has_the_same_keys_and_replaces_the_old(results, version):
    options = {"tid": "order_id", "item": "product", "minsup": 8, "minconf": 0.3, "max_basket": 20}
    armine_sql.mine(results, "orders", into="new", **options).close()
    changes = armine_sql.compare(results, "plain", "new").counts
    assert changes == {"same": len(SHOWN[version, "plain"]["rules"]["rows"])}
    with armine_sql.mine(results, "orders", into="plain", **options) as result:
        keys = [key for (key,) in result.rules.select("rule_key").fetchall()]
    assert sorted(keys) == sorted(column(version, "plain", "rules", "rule_key"))
