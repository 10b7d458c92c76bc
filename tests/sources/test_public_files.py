"""Public files give their published counts, with no more options than these."""

import pytest

import armine_sql

KNOWN = [  # file, options, min count, baskets, itemsets
    ("chess.dat.gz", {}, 2500, 3196, 11493),
    ("mushroom.dat.gz", {}, 2000, 8124, 6623),
    ("retail.dat.gz", {}, 150, 88162, 3503),
    ("groceries.csv", {}, 10, 9835, 13492),
    ("Market_Basket_Optimisation.csv", {}, 23, 7501, 1443),
    ("Groceries_dataset.csv", {"tid": ["Member_number", "Date"]}, 15, 14963, 750),
    ("BreadBasket_DMS.csv", {"tid": "Transaction"}, 10, 9531, 537),
    ("online_retail.csv.gz", {"tid": "InvoiceNo", "item": "StockCode"}, 259, 25900, 1087),
    ("Cosmetics.csv.gz", {}, 100, 1000, 102),
    ("supermarket.arff.gz", {}, 694, 4627, 44 + 380 + 910 + 633 + 105 + 1),
    ("vote.arff", {}, 196, 435, 20 + 17 + 6 + 1),
]


@pytest.mark.parametrize(("file", "options", "count", "baskets", "itemsets"), KNOWN)
def test_known_answers(con, public_data, file, options, count, baskets, itemsets):
    result = armine_sql.mine(con, public_data / file, minsup=count, rules=False, **options)
    assert result.run.select("baskets").fetchall() == [(baskets,)]
    assert result.itemsets.count("*").fetchall() == [(itemsets,)]
