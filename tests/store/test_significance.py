"""`significant_rules`: nothing among unrelated items, and what was planted is found."""

import csv
import functools
import gzip
import itertools
import math
import random
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln
from scipy.stats import hypergeom

import armine_sql
from armine_sql.store import best
from armine_sql.templates import render
from tests import oracle
from tests.store import shops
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


class SizeModel:
    """What sizes predict, as docs/measures.md defines it. No basket here has over 16 items."""

    def __init__(self, baskets):
        self.total, self.classes = len(baskets), defaultdict(list)
        for basket in filter(None, baskets):
            self.classes[max(3, len(basket))].append(set(basket))
        self.expected = functools.cache(self._expected)

    def _expected(self, items, needing_room):
        def in_class(baskets):
            sizes = [len(basket) for basket in baskets]
            ways = np.mean([math.perm(size, needing_room) for size in sizes])
            shares = (np.mean([item in basket for basket in baskets]) for item in items)
            return len(baskets) * math.prod(shares) * ways / np.mean(sizes) ** needing_room

        return sum(map(in_class, self.classes.values()))

    def lifts(self, left, right):
        if not left:
            return np.ones(3)
        whole, k = tuple(sorted(left + right)), len(left + right)
        free = self.expected(left, 0) * self.expected(right, 0)
        cramped = self.expected(left, len(left)) * self.expected(right, len(right))
        counts = [self.expected(whole, needing_room) for needing_room in (0, k, k - 1)]
        return self.total * np.array(counts) / [free, cramped, cramped]

    def gain(self, left, right, simpler=()):
        return max(1, *(self.lifts(left, right) / self.lifts(simpler, right)))


def fisher_p(a, b, c, d):
    """By plain summation, since d need not be whole."""
    if a * d <= b * c:
        return 1
    j = np.arange(math.floor(min(b, c)) + 1)
    margins = gammaln(np.array([a + b, c + d, a + c, b + d]) + 1).sum() - gammaln(a + b + c + d + 1)
    return np.exp(margins - gammaln(np.array([a + j, b - j, c - j, d + j]) + 1).sum(0)).sum()


def corrected_p_values(baskets, min_count, customers):
    """The definition, rule by rule and subset by subset."""
    counts, model = oracle.itemsets(baskets, min_count), SizeModel(baskets)
    rules, items = oracle.rules(counts), len({item for basket in baskets for item in basket})
    counts[()] = len(baskets)

    @functools.cache
    def repeats(whole):
        held = zip(baskets, customers, strict=True)
        bought = Counter(who for basket, who in held if set(whole) <= set(basket))
        return sum(n * n for n in bought.values()) / counts[whole]

    def test(left, right, simpler):
        whole = tuple(sorted(left + right))
        a = counts[whole]
        b, c = counts[left] - a, counts[tuple(sorted(simpler + right))] - a
        d = counts[simpler] / model.gain(left, right, simpler) - a - b - c
        return fisher_p(*np.array([a, b, c, d]) / repeats(whole))

    def tests(left, right):
        for one, other in ((left, right), (right, left)):
            yield from (test(one, other, fewer) for fewer in oracle.subsets(one, 0, len(one) - 1))
        if min(len(left), len(right)) > 1:
            whole = sorted(left + right)
            for part in oracle.subsets(whole, 1, len(whole) - 1):
                yield test(part, tuple(item for item in whole if item not in part), ())

    def corrected(left, right):
        k = len(left + right)
        return 2 ** (k - 1) * math.comb(items, k) * (2**k - 2) * max(tests(left, right))

    return {sides: corrected(*sides) for sides in rules}


@pytest.mark.parametrize(("seed", "shoppers"), [(0, None), (1, None), (2, 1500)])
def test_the_views_follow_the_definition(con, seed, shoppers):
    rng = random.Random(seed)
    baskets = [[item for item in basket if item not in range(4)] for basket in planted(seed)]
    # Some baskets are far larger than others, so that sizes matter.
    baskets = [b + [n for n in range(8, 11) if rng.random() < len(b) / 20] for b in baskets]
    baskets += [[]] * 800 * seed
    customers = [rng.randrange(shoppers) if shoppers else n for n in range(len(baskets))]
    expected, model = corrected_p_values(baskets, 100, customers), SizeModel(baskets)
    lines = [(n, item, customers[n]) for n, b in enumerate(baskets) for item in b or [None]]
    frame = pd.DataFrame(lines, columns=["tid", "item", "who"], dtype="Int64")
    result = armine_sql.mine(con, frame, minsup=100, customer=shoppers and "who")
    found = significant(result)
    assert {sides for sides, p in expected.items() if p < 0.03} <= found.keys()
    assert any(len(left + right) == 3 for left, right in found)
    for sides, (p_value, _) in found.items():
        assert 0.999 * expected[sides] <= p_value <= min(0.05, 1.2 * expected[sides] + 1e-300)
    columns = "antecedent, consequent, lift, adjusted_lift, significant, p_value"
    for left, right, lift, adjusted, *verdict in result.rule_measures.select(columns).fetchall():
        sides = tuple(left), tuple(right)
        assert adjusted == pytest.approx(lift / model.gain(*sides))
        p_value, its_lift = found.get(sides, (None, adjusted))
        assert verdict == [sides in found, p_value and pytest.approx(p_value, rel=1e-5, abs=0)]
        assert its_lift == pytest.approx(adjusted)
    pairs = result.significant_pairs.select("antecedent, consequent, p_value, adjusted_lift")
    assert {((a,), (c,)): pytest.approx(tuple(rest)) for a, c, *rest in pairs.fetchall()} == {
        sides: figures for sides, figures in found.items() if len(sides[0] + sides[1]) == 2
    }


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


@pytest.mark.parametrize("equal_size", [False, True])
def test_shuffled_items_seldom_give_any_significant_rule(con, equal_size):
    runs = [shops.by_size(seed, sizes, 1500, 36) for seed in range(3) for sizes in shops.SIZES]
    shuffles = [shops.shuffled(baskets, 1, equal_size=equal_size) for baskets in runs]
    results = (armine_sql.mine(con, baskets, minsup=25, max_len=4) for baskets in shuffles)
    assert sum(bool(significant(result)) for result in results) <= 1


def test_what_only_sizes_link_is_not_significant_however_many_baskets_show_it(con):
    result = armine_sql.mine(con, shops.by_size(1, "mostly single", 30_000), minsup=60, max_len=3)
    assert result.rule_measures.filter("fisher_p < 1e-100").select("rule_id").fetchall()
    assert significant(result) == {}


@pytest.mark.parametrize(
    ("items", "sizes", "share"),
    [
        *((common, range(100), 0.1) for common in ((0, 1), (1, 4, 7))),
        *((items, range(4), 0.15) for items in ((1, 4), (42, 43), (40, 41, 42))),
        *((items, range(8, 100), 0.4) for items in ((42, 43), (1, 4, 7), (40, 41, 42))),
        ((100, 101), range(100), 0.1),
    ],
)
def test_what_is_planted_is_found_in_any_size_of_basket_and_nothing_else(con, items, sizes, share):
    baskets = shops.with_planted(shops.by_size(1, baskets=8000), items, share, 1, sizes)
    found = significant(armine_sql.mine(con, baskets, minsup=80, max_len=4))
    itemsets = {tuple(sorted(left + right)) for left, right in found}
    assert items in itemsets
    assert all(set(itemset) <= set(items) for itemset in itemsets)


def test_a_common_pair_that_fills_its_baskets_is_found_beside_giant_baskets(con):
    giants = [[f"{n}-{k}" for k in range(30)] for n in range(12)]
    found = significant(armine_sql.mine(con, [["a", "b"]] * 100 + [["c"]] * 300 + giants, minsup=9))
    assert found.keys() == {(("a",), ("b",)), (("b",), ("a",))}


def test_two_unrelated_pairs_make_no_rule_of_four(con):
    baskets = independent(1, 8000, items=3)
    for seed, pair in enumerate([(100, 101), (200, 201)]):
        baskets = shops.with_planted(baskets, pair, 0.15, seed)
    found = significant(armine_sql.mine(con, baskets, minsup=50))
    assert {left + right for left, right in found} == {
        (100, 101),
        (101, 100),
        (200, 201),
        (201, 200),
    }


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
        "profiles": ["baskets"],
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
    ("read", "minsup", "real"), [(groceries, "0.1%", 30), (online_retail, "1%", 500)]
)
def test_shuffling_items_across_baskets_leaves_no_significant_rule(
    con, public_data, read, minsup, real
):
    baskets = read(public_data)
    assert len(significant(armine_sql.mine(con, baskets, minsup=minsup))) > real
    result = armine_sql.mine(con, shuffled(baskets, 1), minsup=minsup)
    fooled = result.rule_measures.filter("fisher_p < 1e-7").select("rule_id").fetchall()
    assert len(fooled) > 50  # by basket size, which Fisher's test ignores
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
