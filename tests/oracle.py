"""A brute-force miner, to check the real one against. It shares no code or method with it."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations


def subsets(items, shortest=1, longest=None):
    items = sorted(items)
    for size in range(shortest, (len(items) if longest is None else longest) + 1):
        yield from combinations(items, size)


def itemsets(baskets, min_count, max_len=None):
    counts = Counter()
    for basket, copies in Counter(frozenset(basket) for basket in baskets).items():
        for subset in subsets(basket, longest=max_len):
            counts[subset] += copies
    return {items: count for items, count in counts.items() if count >= min_count}


def rules(frequent, minconf=0, max_consequent=None):
    """(antecedent, consequent) -> the counts of the rule and of its two sides."""
    found = {}
    for items, count in frequent.items():
        for right in subsets(items, longest=min(len(items) - 1, max_consequent or len(items))):
            left = tuple(item for item in items if item not in right)
            if Fraction(count, frequent[left]) >= Fraction(minconf):
                found[left, right] = (count, frequent[left], frequent[right])
    return found


def closed(frequent):
    return {
        items: count
        for items, count in frequent.items()
        if not any(n == count and set(items) < set(other) for other, n in frequent.items())
    }


def maximal(frequent):
    return {
        items: count
        for items, count in frequent.items()
        if not any(set(items) < set(other) for other in frequent)
    }


def generators(frequent, baskets):
    known = frequent | {(): baskets}
    return {
        items: count
        for items, count in frequent.items()
        if all(known[subset] > count for subset in subsets(items, 0, len(items) - 1))
    }


def random_baskets(seed, count, items=9):
    """Baskets with skewed items, items that go together, repeats and empty baskets."""
    rng = random.Random(seed)
    chances = [rng.choice([0.05, 0.2, 0.4, 0.6, 0.9]) for _ in range(items)]
    follower, leader = rng.sample(range(items), 2)
    baskets = []
    for _ in range(count):
        basket = [item for item, chance in enumerate(chances) if rng.random() < chance]
        basket += [follower] * (leader in basket)
        baskets.append(basket)
    return baskets


def store(con, baskets, table="transactions", seed=0):
    """Write baskets as a shuffled (tid, item) table, and an empty one as (tid, NULL)."""
    rows = [(tid, item) for tid, basket in enumerate(baskets) for item in basket or [None]]
    random.Random(seed).shuffle(rows)
    con.execute(
        f"CREATE OR REPLACE TABLE {table} AS SELECT unnest(?) AS tid, unnest(?) AS item",
        [[tid for tid, _ in rows], [item for _, item in rows]],
    )
    return con


def found_itemsets(relation):
    rows = relation.select("items, support_count").fetchall()
    found = {tuple(items): count for items, count in rows}
    assert len(found) == len(rows)
    return found


def found_rules(relation):
    rows = relation.select(
        "antecedent, consequent, support_count, antecedent_support_count, consequent_support_count"
    ).fetchall()
    found = {(tuple(left), tuple(right)): tuple(counts) for left, right, *counts in rows}
    assert len(found) == len(rows)
    return found
