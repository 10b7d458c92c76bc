"""The page in a browser. What it shows is checked against SQL on the run's views."""

import csv
from collections import defaultdict
from itertools import combinations

import pytest

from tests.conftest import ROOT

pytest.importorskip("plotly")

SIGNIFICANT = "rule_id IN (SELECT rule_id FROM armine.significant_rules)"


@pytest.fixture(scope="module")
def loaded(open_page, stores, tmp_path_factory):
    return open_page(stores.report(tmp_path_factory.mktemp("report") / "stores.html").path)


@pytest.fixture
def page(loaded):
    loaded.click("#clear")
    yield loaded
    assert loaded.complaints() == []


@pytest.fixture(scope="module")
def ask(stores):
    return lambda select: stores.stored.engine.connection.sql(select).fetchall()


@pytest.fixture(scope="module")
def ids(ask):
    select = "SELECT rule_id FROM armine.rule_measures WHERE {}"

    def meeting(condition):
        found = {rule_id for (rule_id,) in ask(select.format(condition))}
        assert 0 < len(found) < len(ask(select.format("true"))), "this would test no filter"
        return found

    return meeting


def test_it_opens_on_the_significant_rules_and_asks_for_nothing(loaded, ask, ids):
    [(total,)] = ask("SELECT count(*) FROM armine.rules")
    assert set(loaded.rule_ids()) == ids(SIGNIFICANT)
    assert loaded.text("#count") == f"Showing {len(ids(SIGNIFICANT))} of {total} rules"
    assert loaded.text("#scope") == "This page holds every rule of the run."
    assert loaded.text("h1") == "Association rules in orders.csv"
    assert loaded.texts(".facts dd")[:2] == ["1,970", "4"]
    assert loaded.requests() == [loaded.driver.current_url]


@pytest.mark.parametrize(
    ("field", "text", "condition"),
    [
        ("search", "PAST sauce", "list_has_all(antecedent || consequent, ['0501', '0502'])"),
        ("search", "0201", "contains(antecedent || consequent, '0201')"),
        ("f11", "30", "support_count >= 30"),
        ("confidence", "50", "2 * f11 >= f11 + f10"),
        ("lift", "2.5", "lift >= 2.5"),
    ],
)
def test_typed_filters(page, ids, field, text, condition):
    page.type(field, text)
    assert set(page.rule_ids()) == ids(condition)


def test_filters_combine(page, ids):
    page.type("search", "milk")
    page.choose("side", "the “then” side")
    page.choose("segment", "Harbour")
    milk = "contains(consequent, '0201') AND store = 'Harbour'"
    assert set(page.rule_ids()) == ids(milk)
    page.click("[name=informative]")
    assert set(page.rule_ids()) == ids(f"{milk} AND NOT redundant") != ids(milk)


def test_sorting_and_one_rule_per_itemset(page, ask):
    page.sort_by("Lift")
    lifts = dict(ask("SELECT rule_id, lift FROM armine.rules"))
    assert [lifts[rule_id] for rule_id in page.rule_ids()] == sorted(lifts.values(), reverse=True)
    page.sort_by("Lift")
    assert [lifts[rule_id] for rule_id in page.rule_ids()] == sorted(lifts.values())
    page.sort_by("If")
    assert page.column("If")[0] == "Apples"
    page.sort_by("Confidence")
    page.click("[name=distinct]")
    rules = {
        row[0]: row[1:] for row in ask("SELECT rule_id, itemset_id, confidence FROM armine.rules")
    }
    best = ask("SELECT itemset_id, max(confidence) FROM armine.rules GROUP BY ALL")
    assert sorted(rules[rule_id] for rule_id in page.rule_ids()) == sorted(best)


def test_charts_follow_the_filters(page, ask):
    page.type("search", "nachos")
    page.choose("segment", "Hillside")
    rows = ask(
        "SELECT support, confidence, antecedent_text || ', ' || consequent_text FROM armine.rules "
        "WHERE store = 'Hillside' AND contains(antecedent || consequent, '0701')"
    )
    drawn = page.driver.execute_script("const [{x, y}] = scatter.data; return [x, y]")
    assert set(zip(*drawn, strict=True)) == {row[:2] for row in rows}
    items = {item for *_, text in rows for item in text.split(", ")}
    assert set(page.texts("#network .textpoint")) == items >= {"Nachos", "Salsa"}


def test_no_label_of_the_network_covers_another(page):
    boxes = [label.rect for label in page.all("#network .textpoint text")]
    assert len(boxes) > 15

    def overlap(a, b, start, size):
        return a[start] < b[start] + b[size] and b[start] < a[start] + a[size]

    for a, b in combinations(boxes, 2):
        assert not (overlap(a, b, "x", "width") and overlap(a, b, "y", "height"))


def test_an_item_of_the_network_filters_the_table(page, ids):
    page.click("[name=significant]")
    page.click_dot(page.dots("network")[page.texts("#network .textpoint").index("Salsa")])
    assert set(page.rule_ids()) == ids(
        f"{SIGNIFICANT} AND contains(antecedent || consequent, '0702')"
    )
    page.click("#picks button")
    assert set(page.rule_ids()) == ids(SIGNIFICANT)


def test_a_box_on_the_scatter_filters_the_table(page, ids):
    area = page.find("#scatter .nsewdrag")
    ranges = page.driver.execute_script(
        "const {xaxis, yaxis} = scatter.layout; return [xaxis, yaxis]"
    )
    (left, right), (bottom, top) = (axis["range"] for axis in ranges)
    assert ranges[0]["type"] == "linear"
    # From the middle of the chart to beyond its top right corner.
    drag = page.mouse().move_to_element(area).click_and_hold().move_by_offset(20, -20)
    drag.move_by_offset(area.size["width"] // 2, -area.size["height"] // 2).release().perform()
    page.settle()
    beyond = "support > {} AND confidence > {}"
    inner, outer = (
        ids(beyond.format(left + share * (right - left), bottom + share * (top - bottom)))
        for share in (0.505, 0.495)
    )
    assert inner <= set(page.rule_ids()) <= outer


def test_a_row_opens_its_contingency_table(page, ask):
    page.click("[name=significant]")
    page.click("#rules tbody tr:nth-child(4)")
    rule_id = page.find("#rules [aria-current=true]").get_attribute("data-rule")
    [(left, right, store)] = ask(
        f"SELECT antecedent, consequent, store FROM armine.rules WHERE rule_id = {rule_id}"
    )
    baskets = orders_of(store)
    cells = [
        sum((set(left) <= basket, set(right) <= basket) == cell for basket in baskets)
        for cell in ((True, True), (True, False), (False, True), (False, False))
    ]
    assert page.texts("#contingency b") == [str(count) for count in cells]
    assert page.texts("#detail .hint")[0] == f"Rule {page.rule_ids()[3]}, store: {store}"


def orders_of(store):
    baskets = defaultdict(set)
    with (ROOT / "data" / "orders.csv").open() as file:
        for line in csv.DictReader(file):
            if line["store"] == store and int(line["quantity"]) > 0:
                baskets[line["order_id"]].add(line["sku"])
    return [basket for basket in baskets.values() if len(basket) <= 20]


def test_a_dot_opens_its_rule(page):
    dot = page.dots("scatter")[-1]
    tooltip = page.hover(dot)
    page.click_dot(dot)
    assert (
        f"If {', '.join(page.texts('#rules [aria-current=true] td:first-child .item'))}"
        == tooltip[0]
    )
    assert f"lift {page.texts('#measures dd')[3]}" in tooltip[3]


def test_filters_that_nothing_passes(page):
    page.type("search", "no such thing")
    assert page.rule_ids() == page.dots("scatter") == page.texts("#network .textpoint") == []
    assert page.find("#no-match").is_displayed()
    assert not page.find("#detail").is_displayed()
