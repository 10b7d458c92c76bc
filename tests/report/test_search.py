"""Finding an item, and learning why its rules are not in the table."""

import pytest

import armine_sql

Keys = pytest.importorskip("selenium.webdriver").Keys

PINK, GREEN, BAG = "PINK REGENCY TEACUP", "GREEN REGENCY TEACUP", "PINK BAG"
ITEMS = [
    PINK,
    GREEN,
    BAG,
    "Oil",
    "Toilet roll",
    "Berries",
    "Crème fraîche",
    "KEY FOB, SHED",
    "牛奶茶",
]


@pytest.fixture(scope="module")
def shop():
    baskets = [[item, "Tea"] for item in ITEMS] * 2 + [[GREEN, BAG]] * 2 + [["Loner"]] * 2
    with armine_sql.mine(None, baskets, minsup=2) as result:
        yield result


@pytest.fixture(scope="module")
def shop_file(shop, tmp_path_factory):
    return shop.report(tmp_path_factory.mktemp("report") / "shop.html").path


def test_the_words_of_a_search_name_one_item(open_page, shop_file):
    page = open_page(shop_file)
    searches = {
        "pink regency teacup": {PINK, "Tea"},
        "teacups pink": {PINK, "Tea"},
        '"pink regency teacup"': {PINK, "Tea"},
        "“Pink Regency”": {PINK, "Tea"},
        "pink, teacup": {PINK, GREEN, BAG, "Tea"},
        "bag, green": {GREEN, BAG},
        "oil": {"Oil", "Tea"},
        "berry": {"Berries", "Tea"},
        "creme": {"Crème fraîche", "Tea"},
        "key fob, shed": {"KEY FOB, SHED", "Tea"},
        "奶": {"牛奶茶", "Tea"},
    }
    for text, items in searches.items():
        page.find("[name=search]").clear()
        page.search(text)
        assert set(page.texts("[data-rule] .item")) == items, text


def test_items_are_suggested_and_chosen_by_keyboard(open_page, shop_file):
    page = open_page(shop_file)
    page.type("search", "reg")
    assert page.texts("#suggestions li") == [f"{GREEN} 4 rules", f"{PINK} 2 rules"]
    page.type("search", Keys.ESCAPE)
    assert not page.find("#suggestions").is_displayed()
    page.type("search", "e" + Keys.DOWN + Keys.DOWN + Keys.ENTER)
    assert page.text("#picks") == PINK
    assert set(page.texts("[data-rule] .item")) == {PINK, "Tea"}


def test_a_typo_an_item_without_rules_and_one_left_out_are_told_apart(open_page, shop, tmp_path):
    path = shop.report(tmp_path / "page.html", limit=1).path
    page = open_page(path, "search=oyl")
    assert page.text("#notices").startswith("No item here is called “oyl”.")
    assert page.text("#items") == ""

    page = open_page(path, "search=loner")
    assert page.text("#items").startswith("Loner was counted, but is in no rule")

    page = open_page(path, "search=oil")
    assert page.texts("#items p")[0] == (
        "Oil is in 2 rules, counting each way round. This page has room for none of them."
    )
    page.click("#items summary")
    page = open_page(shop.report(path, where=page.find("#items code").text).path, "distinct=false")
    assert sorted(page.column("If")) == ["Oil", "Tea"]


def test_a_filter_says_how_many_it_hides(open_page, stores_file, ids):
    apples = ids("contains(antecedent_text || consequent_text, 'Apples')")
    assert not apples & ids("significant")
    page = open_page(stores_file, "distinct=false")
    page.search("apples")
    assert page.text("#count") == "0 rules"
    hidden = f"{len(apples)} more are hidden by the filter “Significant only”."
    assert page.text("#notices") == f"{hidden} Show them"
    assert not page.find("#charts").is_displayed()
    assert not page.find("#detail").is_displayed()
    page.click("#notices button")
    assert set(page.rule_ids()) == apples


def test_filters_that_hide_the_same_rules_are_removed_together(open_page, stores_file, ids):
    page = open_page(stores_file, "distinct=false&search=apples&lift=1000")
    assert page.text("#notices").startswith("The filters together hide")
    page.click("#notices button")
    assert set(page.rule_ids()) == ids("contains(antecedent_text || consequent_text, 'Apples')")
