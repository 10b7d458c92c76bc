"""The table, the detail and the charts. What they show is checked against the run's views."""

import csv
from collections import defaultdict

import pytest

from tests.conftest import ROOT

Keys = pytest.importorskip("selenium.webdriver").Keys


@pytest.mark.parametrize(
    ("field", "text", "condition"),
    [
        ("search", "PAST, sauce", "list_has_all(antecedent || consequent, ['0501', '0502'])"),
        ("search", "0201", "contains(antecedent || consequent, '0201')"),
        ("f11", "30", "support_count >= 30"),
        ("confidence", "50", "2 * f11 >= f11 + f10"),
        ("lift", "2.5", "lift >= 2.5"),
    ],
)
def test_typed_filters(page, ids, field, text, condition):
    page.click("#more-filters summary")
    page.type(field, text)
    assert set(page.rule_ids()) == ids(condition)


def test_filters_combine(page, ids):
    page.click("#more-filters summary")
    page.search("milk")
    page.choose("side", "consequent")
    page.choose("segment", "Harbour")
    milk = "contains(consequent, '0201') AND store = 'Harbour'"
    assert set(page.rule_ids()) == ids(milk)
    page.click("[name=informative]")
    assert set(page.rule_ids()) == ids(f"{milk} AND NOT redundant") != ids(milk)


def test_sorting(page, ask):
    lifts = dict(ask("SELECT rule_id, lift FROM armine.rules"))
    page.click("#sort-lift")
    assert lifts[page.visible_ids()[0]] == max(lifts.values())
    page.press(Keys.ENTER)  # the heading has kept the focus
    assert [lifts[rule_id] for rule_id in page.rule_ids()] == sorted(lifts.values())
    page.click("#sort-antecedent")
    assert page.column("If")[0] == "Apples"


def test_keys_do_the_usual_on_a_row(page):
    first, second, *_ = page.visible_ids()
    page.click("[data-rule]")
    page.press(Keys.TAB)
    assert page.detail_id() == first
    page.press(Keys.ENTER)
    assert page.detail_id() == second

    before = page.run("return scrollY")
    page.press(Keys.PAGE_UP)
    page.until(lambda: page.run("return scrollY") < before)

    # This listener comes last, and keeps the print dialog from opening.
    page.run(
        "window.cancelled = {}; addEventListener('keydown', (event) => {"
        "cancelled[event.key] = event.defaultPrevented; event.preventDefault() })"
    )
    for key in "cp":
        page.press(key, holding=Keys.CONTROL)
    assert page.run("return cancelled") == {"Control": False, "c": False, "p": False}


def test_the_detail_follows_the_table(page):
    page.search("milk")
    for control in ("#sort-lift", "#next", "#previous", "#reset"):
        page.click("[data-rule]:last-child")
        assert page.detail_id() == page.visible_ids()[-1]
        page.click(control)
        assert page.detail_id() == page.visible_ids()[0], control
        assert page.each("#rules [aria-current=true]", "+e.dataset.rule") == [page.detail_id()]
    page.search("tea")
    page.type("search", Keys.BACKSPACE * 3)
    assert page.detail_id() == page.visible_ids()[0]


def test_a_row_opens_its_contingency_table(opening, ask):
    opening.click("[data-rule]:nth-child(4)")
    [(left, right, store)] = ask(
        "SELECT antecedent, consequent, store FROM armine.rules "
        f"WHERE rule_id = {opening.visible_ids()[3]}"
    )
    baskets = orders_of(store)
    cells = [
        sum((set(left) <= basket, set(right) <= basket) == cell for basket in baskets)
        for cell in ((True, True), (True, False), (False, True), (False, False))
    ]
    assert opening.texts("#contingency b") == [str(count) for count in cells]


def orders_of(store):
    baskets = defaultdict(set)
    with (ROOT / "data" / "orders.csv").open() as file:
        for line in csv.DictReader(file):
            if line["store"] == store and int(line["quantity"]) > 0:
                baskets[line["order_id"]].add(line["sku"])
    return [basket for basket in baskets.values() if len(basket) <= 20]


def test_charts_follow_the_filters(page, ask):
    page.search("nachos")
    page.choose("segment", "Hillside")
    rows = ask(
        "SELECT support_count, confidence, antecedent_text || ', ' || consequent_text "
        "FROM armine.rules WHERE store = 'Hillside' AND contains(antecedent || consequent, '0701')"
    )
    assert len(page.all("#scatter .dot")) == len({row[:2] for row in rows})
    items = {item for *_, text in rows for item in text.split(", ")}
    assert set(page.network_items()) == items >= {"Nachos", "Salsa"}


def test_a_click_on_any_name_in_the_network_picks_that_item(opening):
    items = opening.network_items()
    assert len(items) > 10
    for item in items:
        opening.point_at(opening.label_of(item)).click().perform()
        assert opening.text("#picks") == item
        opening.run("document.getElementById('reset').click()")


def test_the_network_works_by_keyboard(open_page, stores_file, ids):
    page = open_page(stores_file, "distinct=false")
    page.run("arguments[0].focus()", page.find(".node[aria-label=Salsa]"))
    page.press(Keys.SPACE)
    assert set(page.rule_ids()) == ids("significant AND contains(antecedent || consequent, '0702')")


def test_a_box_on_the_scatter_keeps_the_rules_inside(page, ids):
    # From where the lines of 20 baskets and of 50% cross, to beyond the top right corner.
    labels = dict(zip(page.texts("#scatter text"), page.all("#scatter text"), strict=True))
    middle = page.middle_of(page.find("#scatter"))
    across, up = (
        page.run("return arguments[0].getBoundingClientRect()", labels[t]) for t in ("20", "50%")
    )
    right = round(across["x"] + across["width"] / 2 - middle["x"]) - 2
    down = round(up["y"] + up["height"] / 2 - middle["y"])
    drag = page.point_at(page.find("#scatter")).move_by_offset(right, down).click_and_hold()
    drag.move_by_offset(20, -20).move_by_offset(220 - right, -200).release().perform()
    inner, outer = (ids(f"support_count >= 20 AND confidence > {c}") for c in (0.51, 0.49))
    assert inner <= set(page.rule_ids()) <= outer


def test_a_dot_opens_its_rule(page):
    page.point_at(page.all("#scatter .dot")[-1]).perform()
    tooltip = page.texts("#tooltip div")[0]
    page.actions().click().perform()
    assert page.text("#detail .sentence") == tooltip
    assert page.detail_id() in page.visible_ids()[1:]
