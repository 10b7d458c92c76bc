"""`significant_rules`: nothing among unrelated items, and what was planted is found."""

import csv
import gzip
import itertools
import math
import random
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln
from scipy.stats import hypergeom

import armine_sql
from armine_sql.store import best
from armine_sql.store.format import Layout
from armine_sql.templates import render, sql, subquery
from tests import oracle
from tests.store.contingency import random_tables


def independent(seed, baskets=1000, items=12):
    rng = np.random.default_rng(seed)
    chances = rng.uniform(0.03, 0.5, items)
    return [np.flatnonzero(row).tolist() for row in rng.random((baskets, items)) < chances]


def planted(seed, baskets=4000):
    """100 brings 101. 200 and 201 together bring 202, and alone do not."""
    rng = random.Random(seed)
    for basket in independent(seed, baskets, items=8):
        basket += [item for item in (100, 200, 201) if rng.random() < 0.25]
        basket += [101] * (rng.random() < (0.6 if 100 in basket else 0.1))
        basket += [202] * (rng.random() < (0.7 if {200, 201} <= set(basket) else 0.1))
        yield basket


def significant(result):
    rows = result.significant_rules.select("antecedent, consequent, p_value, adjusted_lift")
    return {(tuple(left), tuple(right)): tuple(rest) for left, right, *rest in rows.fetchall()}


def expected_lift(baskets, left, right):
    moment = [np.mean([math.perm(len(set(b)), k) for b in baskets]) for k in (left, right)]
    return np.mean([math.perm(len(set(b)), left + right) for b in baskets]) / math.prod(moment)


def fisher_p(a, b, c, d):
    """By plain summation, since d need not be whole."""
    if a * d <= b * c:
        return 1
    j = np.arange(min(b, c) + 1)
    margins = gammaln(np.array([a + b, c + d, a + c, b + d]) + 1).sum() - gammaln(a + b + c + d + 1)
    return np.exp(margins - gammaln(np.array([a + j, b - j, c - j, d + j]) + 1).sum(0)).sum()


def corrected_p_values(baskets, min_count):
    """The definition, rule by rule and subset by subset."""
    counts = oracle.itemsets(baskets, min_count)
    rules, items = oracle.rules(counts), len({item for basket in baskets for item in basket})
    counts[()] = len(baskets)
    lifts = {(a, c): expected_lift(baskets, a, c) for a in range(6) for c in range(1, 7 - a)}

    def worst(left, right):
        a = counts[tuple(sorted(left + right))]
        for simpler in oracle.subsets(left, 0, len(left) - 1):
            b, c = counts[left] - a, counts[tuple(sorted(simpler + right))] - a
            ratio = lifts[len(left), len(right)] / lifts[len(simpler), len(right)]
            yield fisher_p(a, b, c, counts[simpler] / max(1, ratio) - a - b - c)

    def corrected(left, right):
        k = len(left + right)
        factor = 2 ** (k - 1) * math.comb(items, k) * (2**k - 2)
        return factor * max(*worst(left, right), *worst(right, left))

    return {sides: corrected(*sides) for sides in rules}


@pytest.mark.parametrize("seed", range(3))
def test_the_view_follows_the_definition(con, seed):
    rng = random.Random(seed)
    # Some baskets are far larger than others, so that sizes matter.
    baskets = [b + [n for n in range(8, 14) if rng.random() < len(b) / 25] for b in planted(seed)]
    baskets += [[]] * 800 * seed
    expected = corrected_p_values(baskets, 150)
    result = armine_sql.mine(con, baskets, minsup=150)
    found = significant(result)
    assert {sides for sides, p in expected.items() if p < 0.04} <= found.keys()
    assert any(len(left + right) == 3 for left, right in found)
    lifts = {
        (tuple(a), tuple(c)): lift for a, c, lift in result.rules.select("#2, #3, lift").fetchall()
    }
    for (left, right), (p_value, adjusted_lift) in found.items():
        assert expected[left, right] <= p_value <= min(0.05, 1.1 * expected[left, right])
        by_size = max(1, expected_lift(baskets, len(left), len(right)))
        assert adjusted_lift == pytest.approx(lifts[left, right] / by_size)


@pytest.fixture(scope="module")
def associated():
    """Tables in which the sides go together, with ln of SciPy's p."""
    tables = [*itertools.product(range(1, 9), range(8), range(8), range(1, 9))]
    frame = pd.DataFrame(tables + random_tables(2000, 400), columns=[*"abcd"], dtype=float)
    frame = frame[frame.a * frame.d > frame.b * frame.c]
    a, b, c, d = frame.to_numpy().T
    return frame, np.log(hypergeom.sf(a - 1, a + b + c + d, a + b, a + c))


def test_the_quick_p_value_is_never_too_small_and_is_close_where_it_matters(con, associated):
    frame, exact = associated
    con.register("tables", frame)
    log_tail = render("store/measures/significant#log_tail")
    excess = np.array(con.execute(f"SELECT {log_tail.text} FROM tables").fetchall())[:, 0] - exact
    assert excess.min() >= 0
    assert excess[exact < math.log(1e-4)].max() < math.log(1.1)


def test_the_screen_by_chi_squared_loses_no_rule(associated):
    frame, exact = associated
    a, b, c, d = frame.to_numpy().T
    chi_squared = (a + b + c + d) * (a * d - b * c) ** 2 / ((a + b) * (c + d) * (a + c) * (b + d))
    assert (exact > -chi_squared - math.log(20)).all()


def test_independent_items_seldom_give_any_significant_rule(con):
    """For speed, 100 data sets are mined as segments. Each is then tested as if it were alone."""
    lines = [
        (seed, tid, item)
        for seed in range(100)
        for tid, basket in enumerate(independent(seed, 600, items=8))
        for item in basket or [None]
    ]
    frame = pd.DataFrame(lines, columns=["seed", "tid", "item"], dtype="Int64")
    stored = armine_sql.mine(con, frame, by="seed", minsup=5).stored
    con.execute("CREATE TABLE one AS FROM armine._armine_segments")
    alone = Layout(lambda t: sql("one") if t == "_armine_segments" else stored.view(t))
    select = subquery(
        alone.render("store/measures/significant#rules", tested=stored.table("rules"))
    )
    with_rules = 0
    for seed in range(100):
        con.execute(
            f"DELETE FROM one; INSERT INTO one FROM armine._armine_segments WHERE segment = {seed}"
        )
        with_rules += bool(con.execute(f"FROM {select.text}").fetchall())
    assert with_rules <= 5


@pytest.mark.parametrize("seed", range(3))
def test_planted_rules_are_found_and_no_bystander_joins_them(con, seed):
    found = significant(armine_sql.mine(con, list(planted(seed)), minsup=20))
    assert {((100,), (101,)), ((200, 201), (202,))} <= found.keys()
    assert all(min(left + right) >= 100 for left, right in found)


@pytest.mark.parametrize(
    "options", [{"minconf": 0.5}, {"minsup": 150}, {"max_len": 2}, {"consequent": ["202"]}]
)
def test_mining_less_does_not_weaken_the_correction(con, options):
    baskets = list(planted(1))
    everything = significant(armine_sql.mine(con, baskets, minsup=20))
    fewer = significant(armine_sql.mine(con, baskets, **{"minsup": 20} | options))
    assert fewer
    for sides, values in fewer.items():
        assert values == pytest.approx(everything[sides], rel=1e-9, abs=0)


def test_segments_are_tested_apart_and_corrected_together(con):
    oracle.store(con, list(planted(1)), "real")
    oracle.store(con, independent(2), "noise")
    alone = significant(armine_sql.mine(con, "real", minsup=20))
    query = "SELECT *, 'real' AS shop FROM real UNION ALL SELECT *, 'noise' FROM noise"
    result = armine_sql.mine(con, query=query, by="shop", minsup=20)
    assert result.significant_rules.select("shop").distinct().fetchall() == [("real",)]
    pair = (100,), (101,)
    assert significant(result)[pair][0] == pytest.approx(2 * alone[pair][0], rel=1e-9, abs=0)


def test_a_rule_must_beat_its_ancestors_rule(con):
    """Any wine brings cheese, but only red wine brings steak."""
    rng = random.Random(1)
    baskets = []
    for wine in rng.choices(["red", "white", "water"], [1, 1, 4], k=3000):
        cheese = ["cheese"] * (rng.random() < (0.1 if wine == "water" else 0.6))
        baskets.append(
            [wine, *cheese, *["steak"] * (rng.random() < (0.6 if wine == "red" else 0.1))]
        )
    con.execute("CREATE TABLE kinds AS FROM (VALUES ('red', 'wine'), ('white', 'wine'))")
    found = significant(armine_sql.mine(con, baskets, minsup=10, taxonomy="kinds"))
    assert {(("wine",), ("cheese",)), (("red",), ("steak",))} <= found.keys()
    assert (("red",), ("cheese",)) not in found


def test_nothing_overflows_at_ten_billion_baskets(con):
    result = armine_sql.mine(con, list(planted(1)), minsup=150)
    before = significant(result)
    counts = {
        "segments": ["baskets"],
        "basket_sizes": ["baskets"],
        "itemsets": ["support_count"],
        "rules": [
            "baskets",
            *(f"{side}support_count" for side in ("", "antecedent_", "consequent_")),
        ],
    }
    for table, columns in counts.items():
        scaled = ", ".join(f"{column} = {column} * 2500000" for column in columns)
        con.execute(f"UPDATE armine._armine_{table} SET {scaled}")
    after = significant(result)
    assert before
    for sides, (_, adjusted_lift) in before.items():
        assert after[sides] == (0, pytest.approx(adjusted_lift))


def groceries(folder):
    return [line.split(",") for line in (folder / "groceries.csv").read_text().splitlines()]


def online_retail(folder):
    invoices = defaultdict(set)
    with gzip.open(folder / "online_retail.csv.gz", "rt", errors="replace") as file:
        for invoice, code, *_ in itertools.islice(csv.reader(file), 1, None):
            invoices[invoice].add(code)
    return [sorted(codes) for codes in invoices.values()]


def shuffled(baskets, seed):
    items = [item for basket in baskets for item in basket]
    random.Random(seed).shuffle(items)
    dealt = iter(items)
    return [list(itertools.islice(dealt, len(basket))) for basket in baskets]


@pytest.mark.parametrize(
    ("read", "minsup", "real"), [(groceries, "0.1%", 100), (online_retail, "0.5%", 2000)]
)
def test_shuffling_items_across_baskets_leaves_no_significant_rule(
    con, public_data, read, minsup, real
):
    baskets = read(public_data)
    assert len(significant(armine_sql.mine(con, baskets, minsup=minsup))) > real
    result = armine_sql.mine(con, shuffled(baskets, 1), minsup=minsup)
    assert len(result.rule_measures.filter("fisher_p < 1e-7").select("rule_id").fetchall()) > 100
    assert significant(result) == {}


def leaders(relation, count):
    """The best rule of each itemset, best first."""
    ranked = relation.order("leverage DESC, confidence DESC, rule_id").select("itemset_id, rule_id")
    first = {}
    for itemset_id, rule_id in ranked.fetchall():
        first.setdefault(itemset_id, rule_id)
    return list(first.values())[:count]


@pytest.mark.parametrize("count", [1, 3, 10])
@pytest.mark.parametrize("is_planted", [True, False])
def test_the_best_rules_are_those_of_the_whole_view(con, monkeypatch, is_planted, count):
    monkeypatch.setattr(best, "FIRST_BATCH", 2)
    baskets = list(planted(1)) if is_planted else independent(1)
    result = armine_sql.mine(con, baskets, minsup=40)
    chosen = best.best_rules(result.stored, count)
    assert chosen.significant == is_planted
    expected = leaders(result.significant_rules if is_planted else result.rules, count)
    assert [row[0] for row in con.execute(chosen.select.text).fetchall()] == expected


def test_there_are_no_best_rules_without_rules(con):
    chosen = best.best_rules(armine_sql.mine(con, [["A"], ["B"]], minsup=1).stored)
    assert (con.execute(chosen.select.text).fetchall(), chosen.significant) == ([], False)
