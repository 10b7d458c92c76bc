"""Seeded baskets in the manner of IBM's Quest generator (Agrawal and Srikant, 1994, section 2.4.3).

Baskets are filled with patterns drawn from a weighted pool, and each pattern loses some items.
"""

import numpy as np
import pyarrow as pa


def quest(baskets, size=10, pattern_size=4, items=1000, patterns=2000, seed=1):
    """Yield (tid, item) tables of up to a million baskets each. A basket may repeat an item."""
    rng = np.random.default_rng(seed)
    pool = _patterns(rng, patterns, pattern_size, items)
    lengths = np.array([len(pattern) for pattern in pool])
    starts, members = np.cumsum(lengths) - lengths, np.concatenate(pool)
    weights = rng.exponential(size=patterns)
    weights /= weights.sum()
    kept = np.clip(rng.normal(0.75, 0.1, patterns), 0.3, 1)
    per_basket = size / (weights * lengths * kept).sum()
    for first in range(0, baskets, 1_000_000):
        tids = np.arange(first, min(first + 1_000_000, baskets))
        tid = np.repeat(tids, 1 + rng.poisson(per_basket - 1, len(tids)))
        drawn = rng.choice(patterns, len(tid), p=weights)
        draw = np.repeat(np.arange(len(drawn)), lengths[drawn])
        place = np.arange(len(draw)) - (np.cumsum(lengths[drawn]) - lengths[drawn])[draw]
        stays = rng.random(len(draw)) < kept[drawn][draw]
        item = members[starts[drawn][draw] + place]
        yield pa.table({"tid": tid[draw][stays], "item": item[stays].astype(np.int32)})


def _patterns(rng, count, mean_size, items):
    """Each pattern takes some of its items from the one before."""
    pool = [rng.choice(items, mean_size, replace=False)]
    for _ in range(count - 1):
        size = max(1, rng.poisson(mean_size))
        shared = min(len(pool[-1]), round(size * min(1, rng.exponential(0.5))))
        inherited = rng.choice(pool[-1], shared, replace=False)
        pool.append(np.unique(np.concatenate([inherited, rng.choice(items, size - shared)])))
    return pool
