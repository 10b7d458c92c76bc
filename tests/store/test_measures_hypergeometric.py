"""Fisher's p and its kin, against SciPy and against exact arithmetic."""

import itertools
import math
import random
from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy.stats import hypergeom

from tests.store.contingency import measures_of, random_tables


def near_independence(count, baskets):
    rng = random.Random(1)
    for _ in range(count):
        f1x, fx1 = (int(baskets * 10 ** rng.uniform(-2, -0.2)) for _ in range(2))
        mean = f1x * fx1 / baskets
        f11 = max(1, int(mean + rng.uniform(-3, 3) * math.sqrt(mean) / 2))
        yield f11, f1x - f11, fx1 - f11, baskets - f1x - fx1 + f11


TABLES = [
    *itertools.product(range(1, 6), range(6), range(6), range(6)),
    *random_tables(1500, 5000),
    *near_independence(100, 50_000),
]


def distribution(tables):
    f11, f10, f01, f00 = np.array(tables).T
    return f11, hypergeom(f11 + f10 + f01 + f00, f11 + f10, f11 + f01)


def column(con, tables, name):
    return [row[name] for row in measures_of(con, tables, name)]


def test_fisher_p_agrees_with_scipy_down_to_the_smallest_doubles(con):
    f11, chance = distribution(TABLES)
    expected = chance.sf(f11 - 1)
    assert ((expected > 1e-300) & (expected < 1e-200)).any()
    assert column(con, TABLES, "fisher_p") == pytest.approx(expected, rel=1e-10, abs=1e-300)


def test_hyper_confidence_is_accurate_also_when_tiny(con):
    f11, chance = distribution(TABLES)
    # SciPy's own lower tail is accurate only as the upper tail of the table turned over.
    f10, turned = distribution([(f10, f11, f00, f01) for f11, f10, f01, f00 in TABLES])
    expected = np.where(f11 > chance.support()[0], turned.sf(f10), 0)
    assert column(con, TABLES, "hyper_confidence") == pytest.approx(expected, rel=1e-10, abs=1e-300)


def test_hyper_lift_divides_by_the_exact_percentile(con):
    tables = [*TABLES, (1, 0, 0, 99), (1, 0, 0, 98)]  # a tail of exactly 1%, and just over it
    f11, chance = distribution(tables)
    lifts = np.array(column(con, tables, "hyper_lift"))
    percentile = np.round(f11 / lifts)
    assert (chance.sf(percentile) <= 0.01 + 1e-12).all()
    assert (chance.sf(percentile - 1) > 0.01 + 1e-12).all()
    assert list(lifts[-2:]) == [math.inf, 1]


def log_factorial(n):
    if n < 1000:
        return Decimal(math.factorial(n)).ln()
    n = Decimal(n)
    stirling = n * n.ln() - n + (2 * Decimal(math.pi) * n).ln() / 2
    return stirling + 1 / (12 * n) - 1 / (360 * n**3)


def precise_fisher_p(a, b, c, d):
    """In 40 digits, since SciPy loses too many at ten billion baskets."""
    with localcontext(prec=40):
        above = sum(map(log_factorial, (a + b, c + d, a + c, b + d)))
        term = (above - sum(map(log_factorial, (a + b + c + d, a, b, c, d)))).exp()
        total = Decimal(0)
        while term > total * Decimal("1e-18"):
            total += term
            term = term * b * c / ((a + 1) * (d + 1))
            a, b, c, d = a + 1, b - 1, c - 1, d + 1
        return float(total)


def test_fisher_p_keeps_its_digits_at_ten_billion_baskets(con):
    tables = [
        *near_independence(3, 10**10),
        (1, 0, 0, 10**10),
        (20, 1000, 5000, 10**10),
        (10**8 + 300_000, 9 * 10**8, 9 * 10**8, 81 * 10**8),
    ]
    expected = [precise_fisher_p(*table) for table in tables]
    assert column(con, tables, "fisher_p") == pytest.approx(expected, rel=1e-9, abs=0)
