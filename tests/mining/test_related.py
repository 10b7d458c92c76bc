"""`related` against brute force, and its substitutes both ways."""

import hashlib
import random
from collections import Counter, defaultdict
from itertools import combinations
from math import exp, log, sqrt

import pandas as pd
import pytest
from scipy.stats import poisson

import armine_sql
from armine_sql import OptionError, ResultError, SourceError
from armine_sql.mining.counting import pairs
from armine_sql.mining.related import together

ITEMS = 40
GOODS = pd.DataFrame({"item": range(ITEMS)}).eval("shelf = item % 8").eval("aisle = item % 2")


def shop(seed, count=120):
    chance = random.Random(seed)
    weights = [(n + 1) ** -1.2 for n in range(ITEMS)]
    sizes = chance.choices([0, 1, 2, 3, 5, 8, 12], k=count)
    return [set(chance.choices(range(ITEMS), weights, k=size)) for size in sizes]


def lines_of(baskets, **columns):
    rows = [(n, item) for n, basket in enumerate(baskets) for item in basket or [None]]
    frame = pd.DataFrame(rows, columns=["tid", "item"]).astype("Int64")
    return frame.assign(**{name: frame.tid.map(of) for name, of in columns.items()})


def offers(baskets, side, others, least=2):
    """(other, baskets, expected, score) for what goes with any other item of `side`, best first."""
    classes, found = defaultdict(list), []
    for basket in filter(None, baskets):
        classes[max(len(basket), 3)].append(basket)
    for other in others:
        counts = [
            (
                sum(bool(b & side - {other}) for b in alike),
                sum(other in b for b in alike),
                len(alike),
            )
            for alike in classes.values()
        ]
        plain = sum(a for a, _, _ in counts) * sum(b for _, b, _ in counts) / len(baskets)
        expected = max(plain, sum(a * b / n for a, b, n in counts))
        met = sum(other in b and bool(b & side - {other}) for b in baskets)
        if met >= least and met > expected + 1e-6:
            found.append((other, met, expected, (met - expected) / sqrt(met)))
    return sorted(found, key=lambda offer: (-round(offer[3], 9), offer[0]))


def lists_of(baskets, most, groups=(), least=2):
    sold = Counter(item for basket in baskets for item in basket)
    lists = {}
    for item in sorted(sold):
        chosen = [(*offer, "item") for offer in offers(baskets, {item}, sold, least)[:most]]
        for basis, modulus in groups if len(chosen) < most else ():
            group = {one for one in sold if one % modulus == item % modulus}
            chosen += [
                (*offer, basis)
                for offer in offers(baskets, group, sold, least)[: most * 10]
                if offer[0] not in (item, *(one[0] for one in chosen))
                and sold[item] * sold[offer[0]] < len(baskets)
            ]
        lists[item] = chosen[:most]
    return lists


def assert_lists(found, expected):
    """Offers whose scores tie to the last digits may change places, so scores are compared."""
    rows = found.together.select("item, rank, other, baskets, expected, score, basis").fetchall()
    wanted = [(item, n, *one) for item, own in expected.items() for n, one in enumerate(own, 1)]
    assert len(rows) == len(wanted) > 0
    for row, want in zip(rows, wanted, strict=True):
        assert row[:2] + row[3:] == pytest.approx(want[:2] + want[3:])
    assert sum(row[2] != want[2] for row, want in zip(rows, wanted, strict=True)) <= len(rows) / 20


@pytest.mark.parametrize("counting", ["auto", "join", "bitmap"])
@pytest.mark.parametrize("seed", range(2))
def test_lists_against_brute_force(con, seed, counting):
    baskets, least = shop(seed), seed + 1
    found = armine_sql.related(con, baskets, per_item=3, min_count=least, counting=counting)
    assert_lists(found, lists_of(baskets, 3, least=least))


@pytest.mark.parametrize("seed", range(3))
def test_rare_items_borrow_from_their_groups(con, seed, monkeypatch):
    if seed:
        monkeypatch.setattr(together, "_GROUP_PAIRS_A_PIECE", 400)
        monkeypatch.setattr(pairs, "_PAIRS_A_PIECE", 300)
    baskets = shop(seed)
    options = {"levels": "shelf,aisle"} if seed else {"within": "shelf", "levels": "aisle"}
    found = armine_sql.related(con, baskets, items=GOODS, counting="auto", **options)
    expected = lists_of(baskets, 5, [("shelf", 8), ("aisle", 2)])
    assert {offer[-1] for own in expected.values() for offer in own} >= {"item", "shelf"}
    assert_lists(found, expected)


@pytest.mark.parametrize("customers", [False, True])
def test_the_holdout_against_brute_force(con, customers):
    baskets = shop(5, 300)
    owner = (lambda tid: tid // 3) if customers else (lambda tid: tid)
    lines = lines_of(baskets, **({"customer": owner} if customers else {}))
    holdout = armine_sql.related(con, lines, holdout=True, per_item=2).holdout

    def is_aside(tid):
        return int(hashlib.md5(str(owner(tid) + 1).encode()).hexdigest()[:15], 16) % 5 == 0

    kept = [basket for n, basket in enumerate(baskets) if basket and not is_aside(n)]
    tried = [basket for n, basket in enumerate(baskets) if len(basket) > 1 and is_aside(n)]
    ours = {item: {one[0] for one in own} for item, own in lists_of(kept, 2).items()}
    best = [item for item, _ in Counter(i for basket in kept for i in basket).most_common(3)]
    theirs = {item: set([one for one in best if one != item][:2]) for item in ours}
    assert (holdout.baskets, holdout.trials) == (len(tried), sum(map(len, tried)))
    assert holdout.by_customer == customers
    for verdict, lists in ((holdout.lists, ours), (holdout.best_sellers, theirs)):
        hits = sum(bool(lists.get(item, set()) & basket) for basket in tried for item in basket)
        listed = sum(map(bool, lists.values()))
        commonest = max(Counter(one for own in lists.values() for one in own).values())
        shares = (hits / holdout.trials, listed / len(lists), commonest / listed)
        assert tuple(vars(verdict).values()) == pytest.approx(shares)


def with_rivals(seed, sizes, count=4000):
    """Items 0 and 8 never meet, and 1 and 9 seldom do."""
    chance, baskets = random.Random(seed), []
    for size in chance.choices(sizes, k=count):
        basket = set(chance.sample(range(20), size))
        for rivals, keeps_both in (({0, 8}, 0), ({1, 9}, 0.1)):
            if rivals <= basket and chance.random() >= keeps_both:
                basket.remove(chance.choice(sorted(rivals)))
        baskets.append(basket)
    return baskets


def substitutes_of(baskets):
    by_size, expected = defaultdict(list), Counter()
    for basket in baskets:
        by_size[len(basket)].append(basket)
    for size, alike in by_size.items():
        counts = Counter(item for basket in alike for item in basket)
        places = size - sum((n / len(alike)) ** 2 for n in counts.values())
        for a, b in combinations(sorted(counts), 2) if places > 1 else ():
            if a % 8 == b % 8:
                expected[a, b] += counts[a] * counts[b] / len(alike) * (1 - 1 / places)
    met = {pair: sum(set(pair) <= basket for basket in baskets) for pair in expected}
    tails = {pair: poisson.cdf(met[pair], mean) for pair, mean in expected.items()}
    return {p: (met[p], expected[p], tails[p]) for p in met if tails[p] < 0.05 / len(expected)}


@pytest.mark.parametrize("seed", range(3))
def test_planted_substitutes_are_found_as_brute_force_finds_them(con, seed):
    baskets = with_rivals(seed, [1, 2, 3, 4, 6])
    found = armine_sql.related(con, baskets, items=GOODS, within="shelf").substitutes
    rows = {(a, b): rest for a, _, b, _, *rest in found.fetchall()}
    expected = substitutes_of(baskets)
    assert set(expected) == {(0, 8), (1, 9)}
    assert set(rows) == {(0, 8), (8, 0), (1, 9), (9, 1)}
    assert rows[0, 8] == pytest.approx([0, expected[0, 8][1], exp(-expected[0, 8][1])])
    for pair, (met, mean, tail) in expected.items():
        assert rows[pair][:2] == pytest.approx([met, mean])
        assert 0 <= log(rows[pair][2] / tail) + 1e-9 < 0.05


def shuffled(baskets, chance):
    """Swap items between baskets of one size, so that sizes and each item's counts stay."""
    by_size = defaultdict(list)
    for basket in baskets:
        by_size[len(basket)].append(list(basket))
    for size, alike in by_size.items():
        for _ in range(5 * size * len(alike)):
            a, b = chance.choice(alike), chance.choice(alike)
            i, j = chance.randrange(size), chance.randrange(size)
            if a[i] not in b and b[j] not in a:
                a[i], b[j] = b[j], a[i]
    return [basket for alike in by_size.values() for basket in alike]


@pytest.mark.parametrize(
    ("sizes", "bags"), [([1, 1, 2, 2, 2, 3], 0), ([1, 2, 3, 8], 0), ([1, 1, 2], 0.8)], ids=str
)
def test_shuffled_baskets_have_no_substitutes(con, sizes, bags):
    chance = random.Random(1)
    baskets = [b | {30} if chance.random() < bags else b for b in with_rivals(0, sizes, 20_000)]
    options = {"items": GOODS.assign(shop=1), "within": "shop"}
    assert armine_sql.related(con, baskets, **options).substitutes.fetchall()
    assert (
        armine_sql.related(con, shuffled(baskets, chance), **options).substitutes.fetchall() == []
    )


def test_a_bakerys_shuffled_baskets_have_no_substitutes(con, public_data):
    lines = pd.read_csv(public_data / "BreadBasket_DMS.csv").query("Item != 'NONE'")
    baskets = list(lines.groupby("Transaction").Item.agg(lambda items: sorted(set(items))))
    options = {"items": pd.DataFrame({"item": lines.Item.unique(), "shop": 1}), "within": "shop"}
    assert armine_sql.related(con, baskets, **options).substitutes.fetchall()
    mixed = shuffled(baskets, random.Random(1))
    assert armine_sql.related(con, mixed, **options).substitutes.fetchall() == []


def test_two_loyal_customers_make_no_substitutes(con):
    chance = random.Random(0)
    baskets = [{n % 2 * 8, *chance.sample(range(1, 8), 3)} for n in range(400)]
    options = {"items": GOODS, "within": "shelf"}
    loyal = armine_sql.related(con, lines_of(baskets, customer=lambda n: n % 2), **options)
    assert loyal.substitutes.fetchall() == []
    many = armine_sql.related(con, lines_of(baskets, customer=lambda n: n // 2), **options)
    rows = many.substitutes.select("item, other, baskets, shared_customers").fetchall()
    assert rows == [(0, 8, 0, 200), (8, 0, 0, 200)]


@pytest.mark.parametrize("baskets", [[[1]], [[1, 2]], [[1], [1], []], [[1, 2], [1, 2]]], ids=str)
def test_baskets_that_show_nothing_give_empty_views(con, baskets):
    found = armine_sql.related(con, baskets, items=GOODS, within="shelf")
    assert found.together.fetchall() == found.substitutes.fetchall() == []


def test_it_replaces_only_its_own_views(con):
    baskets = shop(0)
    armine_sql.mine(con, baskets, minsup=20)
    with pytest.raises(ResultError, match="holds a run's rules"):
        armine_sql.related(con, baskets, into="armine")
    armine_sql.related(con, baskets, items=GOODS, within="shelf")
    with pytest.raises(ResultError, match="--within"):
        armine_sql.related(con, baskets).substitutes.fetchall()
    con.execute("CREATE SCHEMA mine; CREATE TABLE mine.together (x INT)")
    with pytest.raises(ResultError, match="in the way"):
        armine_sql.related(con, baskets, into="mine")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"minsup": 2}, OptionError, "no option minsup"),
        ({"per_item": 0}, OptionError, "--per-item"),
        ({"within": "shelf"}, SourceError, "no column 'shelf'"),
        ({"levels": "shelf"}, OptionError, "--items"),
        ({"holdout": True}, SourceError, "too few baskets"),
    ],
)
def test_a_mistake_is_named(con, options, error, message):
    with pytest.raises(error, match=message):
        armine_sql.related(con, [[1, 2]], **options)
