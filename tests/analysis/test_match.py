"""`match` against brute force."""

import pandas as pd
import pytest

import armine_sql
from armine_sql import OptionError, SourceError
from tests import oracle

GOODS = pd.DataFrame({"item": range(12)}).eval("shelf = item % 3")


def lines_of(baskets):
    rows = [(n, n % 2, item) for n, basket in enumerate(baskets) for item in basket or [None]]
    return pd.DataFrame(rows, columns=["tid", "shop", "item"]).astype("Int64")


def with_shelves(basket):
    return {str(item) for item in basket} | {f"shelf={item % 3}" for item in basket}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "options", [{}, {"by": "shop"}, {"items": "goods", "levels": "shelf"}], ids=str
)
def test_matches_and_their_summary_against_brute_force(con, seed, options):
    con.from_df(GOODS).create("goods")
    result = armine_sql.mine(con, lines_of(oracle.random_baskets(seed, 60)), minsup=5, **options)
    later = [*oracle.random_baskets(seed + 9, 30), [], [11]]
    held = dict(enumerate(map(with_shelves if "levels" in options else set, later)))
    choice = {"where": "confidence > 0.4", "sort": "lift"}
    rules, rows, summary = result.list_rules(**choice).records(), set(), []
    for rule in rules:
        left, right = set(rule["antecedent"]), set(rule["consequent"])
        baskets = {n: b for n, b in held.items() if rule.get("shop", n % 2) == n % 2}
        fired = {(n, rule["rule_id"], right <= b) for n, b in baskets.items() if left <= b}
        both, usual = sum(row[2] for row in fired), sum(right <= b for b in baskets.values())
        confidence = both / len(fired) if fired else None
        lift = confidence * len(baskets) / usual if fired and usual else None
        mined = rule["support"], rule["confidence"], rule["lift"]
        summary.append((rule["rule_id"], both, both / len(baskets), confidence, lift, *mined))
        rows |= fired

    matches = result.match(lines_of(later), on_note=print, **choice)
    assert matches.columns[:3] == ["tid", "rule_id", "holds"]
    assert sorted(row[:3] for row in matches.fetchall()) == sorted(rows)
    assert {holds for *_, holds in rows} == {True, False}
    found = result.match(lines_of(later), summary=True, on_note=print, **choice).fetchall()
    assert [(row[0], *row[3:10]) for row in found] == list(map(pytest.approx, summary))


def test_the_baskets_can_be_cleaned_as_the_run_was(con):
    con.from_df(lines_of(oracle.random_baskets(1, 60))).create("sales")
    cleaning, notes = {"filter": "shop = 1", "max_basket": 4}, []
    result = armine_sql.mine(con, "sales", minsup=2, **cleaning)
    rows = result.match("sales", summary=True, on_note=print, **cleaning).records()
    assert rows
    assert [row["lift"] for row in rows] == pytest.approx([row["mined_lift"] for row in rows])
    result.match("sales", limit=1, on_note=notes.append)
    assert "The run had --filter" in notes[0]


def test_a_runs_own_baskets_give_its_counts_on_every_level(con):
    lines = lines_of(oracle.random_baskets(1, 60)).astype(float)
    goods = GOODS.assign(name=[f"Good {n}" for n in GOODS.item])
    options = {"levels": "shelf", "label": "name", "exclude": "*d 2", "minsup": 20}
    result = armine_sql.mine(con, lines, items=goods, **options)
    with pytest.raises(SourceError, match="--hierarchy"):
        result.match(lines)
    rows = result.match(lines, summary=True, hierarchy=goods).records()
    assert [row["support_count"] for row in rows] == [row["mined_support_count"] for row in rows]
    assert any("shelf=2" in row["antecedent_text"] for row in rows)


def test_a_mistake_is_named(con):
    result = armine_sql.mine(con, [["a", "b"]], minsup=1)
    assert result.match([["a"]], where="lift > 9").fetchall() == []
    with pytest.raises(OptionError, match="--baskets"):
        result.match()
    with pytest.raises(OptionError, match="no option minsup"):
        result.match([["a"]], minsup=1)
