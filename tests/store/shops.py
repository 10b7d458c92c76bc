"""Generated baskets whose truth is known, and ways to shuffle them."""

import numpy as np

SIZES = {
    "mostly single": lambda rng, n: np.where(rng.random(n) < 0.93, 1, rng.integers(6, 14, n)),
    "long tail": lambda rng, n: np.minimum(np.ceil(rng.lognormal(1.2, 0.8, n)), 35),
    "even": lambda rng, n: rng.integers(1, 16, n),
    "often empty": lambda rng, n: rng.integers(2, 8, n) * (rng.random(n) < 0.3),
}


def by_size(seed, sizes="long tail", baskets=4000, items=45):
    """A third of the items favour large baskets, and a third small ones. Only that links them."""
    rng = np.random.default_rng(seed)
    popularity, taste = -0.7 * np.log(1 + np.arange(items) // 3), np.arange(items) % 3 - 1
    drawn = SIZES[sizes](rng, baskets).astype(int)
    scores = popularity + np.outer(np.log(np.maximum(drawn, 3) / 5), 1.5 * taste)
    ranked = np.argsort(-scores - rng.gumbel(size=scores.shape), axis=1)
    return [row[:size].tolist() for row, size in zip(ranked, drawn, strict=True)]


def shuffled(baskets, seed, *, equal_size=False):
    """Swap items between baskets, which keeps each basket's size and each item's count.

    With `equal_size`, only between baskets of one size, where sizes 1 to 3 count as one.
    """
    rng, held = np.random.default_rng(seed), [set(basket) for basket in baskets]
    groups = {}
    for basket in held:
        groups.setdefault(max(len(basket), 3) * equal_size, []).append(basket)
    for group in groups.values():
        # Half of the turns go by size, so that large baskets are mixed as well.
        by_line = np.repeat(np.arange(len(group)), [max(1, len(basket)) for basket in group])
        turns = [*rng.choice(by_line, 6 * len(group)), *np.tile(np.arange(len(group)), 6)]
        for first, second in rng.permutation(turns).reshape(-1, 2).tolist():
            _trade(group[first], group[second], rng)
    return [sorted(basket) for basket in held]


def _trade(one, other, rng):
    own, pool = len(one - other), sorted(one ^ other)
    rng.shuffle(pool)
    one &= other
    other &= one
    one.update(pool[:own])
    other.update(pool[own:])


def with_planted(baskets, items, share, seed, sizes=range(100)):
    """Put all of `items` in a share of the baskets of these sizes."""
    rng = np.random.default_rng(seed)
    return [
        sorted({*basket, *items}) if len(basket) in sizes and rng.random() < share else basket
        for basket in baskets
    ]


def habits(seed, customers=150, items=120):
    """Lines of (tid, item, customer). Each customer repeats a few items of their own choice."""
    rng, lines, tid = np.random.default_rng(seed), [], 0
    for customer in range(customers):
        habit = rng.choice(items, 3, replace=False)
        for _ in range(int(np.ceil(rng.lognormal(2.5, 0.9)))):
            tid += 1
            basket = {*habit[: 3 * (rng.random() < 0.7)], *rng.choice(items, rng.integers(1, 5))}
            lines += [(tid, int(item), customer) for item in basket]
    return lines
