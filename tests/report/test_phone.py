"""The page at 390 pixels, by touch."""

from itertools import combinations

import pytest

import armine_sql


@pytest.fixture(autouse=True)
def phone(browser, driver):
    with browser.as_phone(driver):
        yield


@pytest.mark.parametrize("view", ["", "segment=Station&versus=Harbour&lift=1"])
def test_nothing_is_off_the_screen(open_page, stores_file, view):
    page = open_page(stores_file, view)
    page.tap(page.find("[data-rule]"))
    page.until(page.find("#detail").is_displayed)
    assert page.run("return [innerWidth, document.documentElement.scrollWidth]") == [390, 390]
    cells = page.boxes("#rules td, #rules th button")
    assert all(0 <= cell["left"] < cell["right"] <= 390 for cell in cells)


def test_a_swipe_over_a_chart_scrolls_and_filters_nothing(page):
    count = page.text("#count")
    for chart in (page.find("#scatter"), page.find("#network")):
        page.middle_of(chart)
        before = page.run("return scrollY")
        page.swipe(chart, right=40, down=150)
        page.until(lambda before=before: page.run("return scrollY") < before - 50)
        assert page.text("#count") == count


def test_taps_choose_an_item_a_suggestion_and_a_dot(opening):
    item = opening.network_items()[2]
    opening.tap(opening.label_of(item))
    assert opening.until(lambda: opening.text("#picks")) == item
    opening.tap(opening.find("#picks button"))
    opening.until(lambda: not opening.text("#picks"))

    opening.type("search", "croi")
    opening.tap(opening.find("#suggestions li"))
    assert opening.until(lambda: opening.text("#picks")) == "Croissant"

    opening.tap(opening.find("#scatter .dot"))
    opening.until(opening.find("#detail").is_displayed)
    assert "Croissant" in opening.texts("#detail .item")


def test_a_tap_unfolds_a_rule_under_its_row_and_folds_it_again(opening):
    row = opening.all("[data-rule]")[2]
    opening.tap(row)
    opening.until(lambda: opening.all("[data-rule]:nth-child(3) + tr #detail"))
    assert opening.detail_id() == opening.visible_ids()[2]
    opening.tap(row)
    opening.until(lambda: not opening.find("#detail").is_displayed())


def test_long_labels_do_not_overprint(open_page, tmp_path):
    names = [f"VINTAGE DOILY WOODLAND LUNCH BAG {n:02}" for n in range(30)]
    baskets = [[names[n], names[n // 3]] for n in range(1, 30)]
    page = open_page(armine_sql.mine(None, baskets, minsup=1).report(tmp_path / "page.html").path)
    labels = page.each(".node", "[...e.querySelectorAll('text')].map(t => t.getBBox())")
    assert len(labels) > 5

    def overlap(a, b, start, size):
        return a[start] < b[start] + b[size] and b[start] < a[start] + a[size]

    for one, other in combinations(labels, 2):
        for a, b in ((a, b) for a in one for b in other):
            assert not (overlap(a, b, "x", "width") and overlap(a, b, "y", "height"))
    [chart] = page.boxes("#network")
    for box in page.boxes(".node text"):
        assert chart["left"] <= box["left"] < box["right"] <= chart["right"]
