"""Baskets with awkward names, however they are laid out, are read back equal or refused."""

import csv
import io
import random

import pytest

from armine_sql.errors import SourceError
from tests.sources.reading import bag, read

NAMES = ["Total", "Member", "Cart", "item", "1", "a|b", "tea", "sum", "x;y", "Order no"]


def long(baskets, chance):
    keys = range(1, 99) if chance.random() < 0.7 else chance.sample(NAMES, len(NAMES))
    groups = [[[key, item] for item in basket] for key, basket in zip(keys, baskets, strict=False)]
    header = chance.choice([None, ["tid", "item"], ["order_id", "product"], ["who", "what"]])
    return header, groups, chance.choice([{}, {"format": "long"}]), baskets


def ragged(baskets, chance):
    return (
        None,
        [[basket] for basket in baskets],
        chance.choice([{}, {"format": "baskets"}]),
        baskets,
    )


def padded(baskets, chance):
    header = chance.choice([None, ["item1", "item2", "item3", "item4"]])
    groups = [[[*basket, "", "", ""][:4]] for basket in baskets]
    return header, groups, chance.choice([{}, {"format": "baskets"}]), baskets


def onehot(baskets, chance):
    groups = [[[int(name in basket) for name in NAMES]] for basket in baskets]
    return NAMES, groups, chance.choice([{}, {"format": "onehot"}]), baskets


def wide(baskets, chance):
    rows = [[basket[0], basket[-1]] for basket in baskets]
    expected = [[f"first={first}", f"last={last}"] for first, last in rows]
    return ["first", "last"], [[row] for row in rows], {"format": "wide"}, expected


def laid_out(header, groups, chance):
    rows = chance.choice([[], [], [["Spring sales"], []], [["Till 4"], ["Spring"], []]])
    rows = [*rows, header] if header else rows
    has_gaps, has_repeats = chance.random() < 0.4, header and chance.random() < 0.2
    for n, group in enumerate(groups):
        rows += [[]] * (has_gaps and n > 0) + [header] * bool(has_repeats and n == 3) + group
    out = io.StringIO()
    csv.writer(out, delimiter=chance.choice(",,\t")).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("shape", [long, ragged, padded, onehot, wide])
def test_baskets_are_read_back_equal_or_refused(con, saved, shape, seeds=range(40)):
    refused = 0
    for seed in seeds:
        chance = random.Random(f"{shape.__name__} {seed}")
        baskets = [chance.sample(NAMES, chance.randint(1, 4)) for _ in range(chance.randint(6, 10))]
        header, groups, options, expected = shape(baskets, chance)
        text = laid_out(header, groups, chance)
        try:
            found = read(con, saved(text), **options)
        except SourceError as error:
            assert " --" in str(error), text
            refused += 1
        else:
            assert found == bag(*expected), (text, options)
    assert refused < len(seeds) * 0.8
