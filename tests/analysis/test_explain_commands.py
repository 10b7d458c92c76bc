"""The four analysis commands, on a terminal and in a pipe."""

import pytest

import armine_sql
from tests.cli.driving import ROOT, cli

ORDERS = ROOT / "data" / "orders.csv"
COLUMNS = ("--tid", "order_id", "--item", "sku", "--label", "product")


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TERM", "dumb")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    options = {"tid": "order_id", "item": "sku", "label": "product", "minsup": 10}
    armine_sql.mine(ORDERS, save=path, by="store", max_basket=24, **options).close()
    return path


def test_preview_gives_csv_in_a_pipe_and_a_table_on_a_terminal():
    arguments = ("preview", ORDERS, *COLUMNS, "--minsup", "2%", "--minsup", 2)
    piped = cli(*arguments)
    assert [(row["minsup"], row["rules"]) for row in piped.rows] == [("2%", "60"), ("2", "")]
    assert "--max-basket 24" in piped.err
    assert "2% 40 78 60 2 2 over 500,000" in cli(*arguments, terminal=True).words


def test_recommend_leads_to_explain(shop):
    arguments = ("recommend", shop, "--cart", "Coffee", "--segment", "Station", "--limit", 1)
    [offer] = cli(*arguments).rows
    assert (offer["item"], offer["label"]) == ("0103", "Croissant")
    assert "1 Croissant 75.9%" in cli(*arguments, terminal=True).words
    told = cli("explain", shop, offer["rule_id"], "--all-measures").words
    assert "Of the 54 baskets with Coffee, 41 (75.9%) also had Croissant" in told
    assert "with Coffee 41 13 54" in told and "yes Coffee, Croissant" in told and "yule_q" in told


def test_many_carts_are_cut_short_only_on_a_terminal(shop):
    arguments = ("recommend", shop, "--carts", ORDERS, "--limit", 1)
    assert len({row["order_id"] for row in cli(*arguments).rows}) > 1000
    assert "These are the first 20" in cli(*arguments, terminal=True).words


def test_compare_shows_a_bound_and_not_zero(shop):
    arguments = ("compare", shop, "Hillside", "Station", "--significant")
    assert {(row["support_a"], row["missing"]) for row in cli(*arguments).rows} == {("", "minsup")}
    assert "appeared * Coffee → Croissant <= 1.46% 10.2%" in cli(*arguments, terminal=True).words


def test_text_from_the_data_cannot_drive_the_terminal(tmp_path):
    path, item = tmp_path / "odd.duckdb", "\x1b[2J[red]"
    armine_sql.mine(None, [[item, "B"]] * 2 + [["C"]], minsup=1, save=path).close()
    [offer] = cli("recommend", path, "--cart", "B").rows
    for arguments in (
        ("recommend", "--cart", "B"),
        ("explain", offer["rule_id"]),
        ("compare", path),
    ):
        shown = cli(arguments[0], path, *arguments[1:], terminal=True).out
        assert "\\x1b[2J[red]" in shown and item not in shown


def test_mistakes_get_one_line(shop):
    cli("explain", shop, 10**9).check_refusal(1, "no rule")
    cli("recommend", shop, "--cart", "Tea").check_refusal(2, "--segment", "Station")
    cli("recommend", shop, "--carts", "absent").check_refusal(1, "absent")
    cli("recommend", ORDERS, "--cart", "Tea").check_refusal(1, "--save")
    cli("compare", shop, "Hillside", "Statoin").check_refusal(2, "'Statoin'", "Station")
    cli("compare", shop, "Hillside").check_refusal(2, "DB A B")
    cli("preview", ORDERS, *COLUMNS, "--minsup", "2.5").check_refusal(2, "out of range")
