"""An item pattern ignores case, but a name that is spelled exactly so comes first."""

import pytest

import armine_sql
from armine_sql import OptionError

BASKETS = [["Oat milk", "MILK bar", "Tea", "tea", "Jam"]]


def consequents(rows):
    return {item for rule in rows.records() for item in rule["consequent"]}


@pytest.mark.parametrize(
    ("pattern", "items"),
    [("jAM", {"Jam"}), ("tea", {"tea"}), ("*Milk*", {"Oat milk", "MILK bar"})],
)
def test_a_run_and_a_listing_agree(con, pattern, items):
    narrowed = armine_sql.mine(con, BASKETS, minsup=1, consequent=pattern)
    assert consequents(narrowed.list_rules()) == items
    everything = armine_sql.mine(con, BASKETS, minsup=1)
    assert consequents(everything.list_rules(consequent=pattern)) == items
    rest = armine_sql.mine(con, BASKETS, minsup=1, exclude=pattern)
    assert consequents(rest.list_rules()) == set(BASKETS[0]) - items


def test_a_name_with_two_spellings_is_not_chosen_between(con):
    with pytest.raises(OptionError, match="Did you mean"):
        armine_sql.mine(con, BASKETS, minsup=1, exclude="TEA")
