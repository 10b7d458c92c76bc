import pandas as pd
import pytest

import armine_sql
from tests import oracle

peer = pytest.importorskip("mlxtend.frequent_patterns")


def ordered(frame, *sets):
    keys = frame[list(sets)].apply(lambda row: str([sorted(items) for items in row]), axis=1)
    return frame.set_index(keys).sort_index()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_frames_equal_mlxtends_own(con):
    baskets = [[f"i{item}" for item in basket] + ["all"] for basket in oracle.random_baskets(1, 64)]
    onehot = pd.DataFrame([dict.fromkeys(basket, True) for basket in baskets]).notna()
    itemsets = peer.apriori(onehot, min_support=0.25, use_colnames=True)
    rules = peer.association_rules(itemsets, len(baskets), min_threshold=0)
    result = armine_sql.mine(con, baskets, minsup=0.25)
    assert len(rules) > 50
    for ours, theirs, sets in (
        (result.to_mlxtend("itemsets"), itemsets, ["itemsets"]),
        (result.to_mlxtend(), rules, ["antecedents", "consequents"]),
    ):
        pd.testing.assert_frame_equal(ordered(ours, *sets), ordered(theirs, *sets), atol=1e-9)


def test_no_rules_give_an_empty_frame_with_the_columns(con):
    frame = armine_sql.mine(con, [["a"]], minsup=1).to_mlxtend()
    assert frame.empty and list(frame.columns[:2]) == ["antecedents", "consequents"]


def test_labels_stand_for_items_and_a_listing_keeps_its_order(con):
    rows = [
        (1, 1, "Tea"),
        (1, 2, "Jam"),
        (1, 3, "Jam"),
        (2, 1, "Tea"),
        (2, 2, "Jam"),
        (3, 1, "Tea"),
    ]
    lines = pd.DataFrame(rows, columns=["tid", "item", "name"])
    result = armine_sql.mine(con, lines, label="name", minsup=1)
    assert frozenset(["Tea", "Jam (2)", "Jam (3)"]) in set(result.to_mlxtend("itemsets").itemsets)
    listing = result.list_rules(sort="confidence asc", limit=5)
    frame, rules = listing.to_mlxtend(labels=False), listing.records()
    assert list(frame.columns) == list(result.to_mlxtend().columns)
    assert list(frame.antecedents) == [frozenset(rule["antecedent"]) for rule in rules]
    assert list(frame.confidence) == [rule["confidence"] for rule in rules]
    closed = result.list_itemsets("closed", limit=2).to_mlxtend()
    assert list(closed.itemsets) == [{"Tea"}, {"Tea", "Jam (2)"}]
