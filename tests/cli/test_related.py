"""`related` and `match` on the command line."""

import json

from tests.cli.driving import ROOT, cli, query

LINES = (ROOT / "data/lines.csv", "--tid", "order_id", "--item", "sku")
PRODUCTS = ("--items", ROOT / "data/products.csv", "--label", "product")


def test_lists_go_to_a_pipe_a_terminal_and_a_file_that_they_may_replace(tmp_path):
    first = cli("related", *LINES, *PRODUCTS).rows[0]
    assert (first["label"], first["rank"], first["other_label"]) == ("Bread", "1", "Butter")
    shown = cli("related", *LINES, *PRODUCTS, "--holdout", terminal=True).words
    assert "Bread 1 Butter" in shown
    assert "best sellers" in shown
    for _ in range(2):
        assert cli("related", *LINES, "--per-item", 1, "-o", "feed.json").status == 0
    assert json.loads((tmp_path / "feed.json").read_text())[0]["other"] == "0202"


def test_saved_views_are_plain_sql():
    outcome = cli("related", *LINES, *PRODUCTS, "--within", "category", "--save", "shop.duckdb")
    assert (outcome.status, outcome.out) == (0, "")
    assert query("shop.duckdb", "SELECT count(DISTINCT item) FROM related.together") == [(51,)]
    assert query("shop.duckdb", "FROM related.substitutes") == []
    cli("related", *LINES, "--substitutes").check_refusal(2, "--within")


def test_match_takes_the_filters_and_the_output_of_rules(shop):
    asked = ("match", shop, "--baskets", LINES[0], "--consequent", "salsa", "--limit", 1)
    [rule] = cli(*asked, "--summary").rows
    assert rule["confidence"] == rule["mined_confidence"]
    assert len(cli(*asked).rows) == int(rule["antecedent_support_count"])
    assert "Salsa" in cli(*asked, "--summary", terminal=True).words
    for more in ((), ("--summary",), ()):
        assert cli(*asked, *more, "-o", "matches.csv").status == 0
