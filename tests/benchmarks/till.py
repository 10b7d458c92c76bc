"""Seeded sales with the shape of a supermarket's: a long catalogue, and many weekly shops."""

import numpy as np
import pyarrow as pa

PRODUCTS, RECIPES, RECIPE_SIZE, LARGEST_BASKET = 70_000, 6_000, 4, 150


def till(baskets, seed):
    """Yields tables of (tid, item): what was picked at random, then what was bought by recipe."""
    random = np.random.default_rng(seed)
    place = np.arange(PRODUCTS)
    # A power law, which falls away faster past the first tenth of the catalogue.
    share_so_far = np.cumsum((place + 2) ** -0.62 / (1 + (place / 7_000) ** 1.7))
    shelf = random.permutation(PRODUCTS)

    def pick(*shape):
        return shelf[np.searchsorted(share_so_far, random.random(shape) * share_so_far[-1])]

    sizes = np.ceil(random.lognormal(1.3, 1.15, baskets)).clip(max=LARGEST_BASKET).astype(int)
    tids = np.arange(baskets).repeat(sizes)
    yield pa.table({"tid": tids, "item": pick(len(tids))})

    # A large basket is the more likely to hold a recipe, and a few recipes are much liked.
    cooks = tids[random.integers(len(tids), size=baskets // 3)]
    liked_so_far = np.cumsum(random.exponential(size=RECIPES) ** 1.5)
    chosen = np.searchsorted(liked_so_far, random.random(len(cooks)) * liked_so_far[-1])
    ingredients = pick(RECIPES, RECIPE_SIZE)[chosen]
    rows, columns = np.nonzero(random.random(ingredients.shape) < 0.6)
    yield pa.table({"tid": cooks[rows], "item": ingredients[rows, columns]})
