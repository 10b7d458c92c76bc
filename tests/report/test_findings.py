"""What a reader meets first."""

import random
import re

import pytest

import armine_sql

KITS = [["Tent", "Pegs", "Mallet"], ["Rod", "Bait"], ["Skis", "Poles", "Wax"]]


@pytest.fixture(scope="module")
def kits_file(tmp_path_factory):
    """Three planted groups, a bag that often joins any of them, and items that go with nothing."""
    chance = random.Random(1)
    baskets = []
    for _ in range(3000):
        kit = chance.choice([*KITS, *[[]] * 6])
        bag = ["Bag"] * (chance.random() < (0.6 if kit else 0.02))
        others = [f"Other {n}" for n in chance.sample(range(30), 2)]
        baskets.append([item for item in kit if chance.random() < 0.9] + bag + others)
    with armine_sql.mine(None, baskets, minsup=10) as result:
        return result.report(tmp_path_factory.mktemp("report") / "kits.html").path


def test_each_planted_group_is_one_finding_though_a_best_seller_links_them(open_page, kits_file):
    page = open_page(kits_file)
    found = page.each(".finding", "[...e.querySelectorAll('.item')].map(i => i.textContent)")
    assert sorted(sorted(set(items) - {"Bag"}) for items in found) == sorted(map(sorted, KITS))
    assert sum(items.count("Bag") for items in found) == 1

    page.click(".finding button")
    assert set(page.texts("[data-rule] .item")) == set(found[0])


def test_an_item_can_be_left_out(open_page, kits_file):
    page = open_page(kits_file)
    page.search("bag")
    page.click("#items .link")
    page.driver.refresh()
    assert len(page.all(".finding")) == len(KITS)
    assert "Bag" not in page.text("#findings") + page.text("#rules")
    assert page.text("#extent") == "From 3,000 baskets. Rules with Bag are left out."


def test_a_finding_states_the_numbers_of_the_database(opening, ask):
    [(rule_id, store, left, right, confidence, lift, count, value)] = ask(
        "SELECT rule_id, store, antecedent_text, consequent_text, confidence, lift, support_count, "
        "item_value FROM armine.significant_rules ORDER BY item_value DESC, confidence DESC LIMIT 1"
    )
    assert opening.each(".finding", "+e.dataset.finding")[0] == rule_id
    assert opening.texts(".finding .sentence")[0] == (
        f"In {store}, {confidence:.0%} of baskets with {left} also have {right}, against "
        f"{confidence / lift:.0%} of the baskets there. That is {lift:.1f} times as likely."
    )
    assert opening.texts(".finding .hint")[0].startswith(
        f"Together in {count} baskets, where these items were worth {value:,.2f}."
    )


def test_it_opens_on_significant_rules_with_no_combination_twice(opening, ask):
    best = ask(
        "SELECT first(rule_id ORDER BY confidence DESC, rule_id) FROM armine.significant_rules "
        "GROUP BY itemset_id"
    )
    assert sorted(opening.rule_ids()) == sorted(rule_id for (rule_id,) in best)
    assert opening.text("h1") == "What goes together in orders.csv"
    assert opening.requests() == [opening.driver.current_url]


def test_flags_and_jargon_are_folded_away_and_lift_is_explained(opening):
    jargon = re.compile(r"--\w|itemset|support|confidence|leverage|antecedent", re.IGNORECASE)
    shown = opening.find("body").text
    assert not jargon.search(shown)
    assert "“Times as likely” is called lift." in shown
    opening.click("#method summary")
    assert "--filter “quantity > 0”" in opening.find("body").text
