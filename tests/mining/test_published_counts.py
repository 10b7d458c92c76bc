"""Counts that others have published: the FIMI'04 runs, and arules."""

import csv

import pytest

from armine_sql import mine


@pytest.mark.parametrize("dataset", ["T10I4D100K", "chess", "connect", "mushroom", "retail"])
def test_fimi_counts(con, public_data, dataset):
    con.execute(
        """CREATE TABLE transactions AS
        SELECT tid, unnest(string_split(trim(line), ' '))::INT AS item
        FROM read_csv(?, columns = {line: 'VARCHAR'}, header = false)
            WITH ORDINALITY AS t (line, tid)""",
        [str(public_data / f"{dataset}.dat.gz")],
    )
    with (public_data / "itemset_counts.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["dataset"] == dataset]
    assert rows
    for row in rows:
        result = mine(con, minsup=row["min_count"], rules=False)
        views = result.itemsets, result.closed_itemsets, result.maximal_itemsets
        assert [view.shape[0] for view in views] == [
            int(row[kind]) for kind in ("frequent", "closed", "maximal")
        ]


@pytest.mark.parametrize(
    ("file", "minsup", "minconf", "rules"),
    [
        ("groceries.csv", 0.001, 0.5, 5668),
        ("groceries.csv", 0.005, 0.5, 120),
        ("groceries.csv", 0.006, 0.25, 463),
        ("adult_baskets.csv.gz", 0.01, 0.6, 276_437),
    ],
)
def test_arules_counts(con, public_data, file, minsup, minconf, rules):
    options = {"minsup": minsup, "minconf": minconf, "max_consequent": 1, "max_len": 10}
    assert mine(con, public_data / file, format="baskets", **options).rules.shape[0] == rules
