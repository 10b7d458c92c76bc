"""Measures of given contingency tables, whose counts may be far too large to mine."""

import random

import pandas as pd

from armine_sql.store.format import Layout
from armine_sql.store.measures.catalogue import BASIC
from armine_sql.store.measures.expressions import expression
from armine_sql.templates import name

# Table n of T is segment n. Its items A and B are 2n + 1 and 2n + 2, and AB is 2T + n + 1.
STORE = """
CREATE OR REPLACE TABLE _armine_run AS SELECT 0.1e0 AS minconf, NULL::DOUBLE AS minsup;
CREATE OR REPLACE TABLE _armine_segments AS
    SELECT n AS segment_id, f11 + f10 + f01 + f00 AS baskets, 1 AS min_count, 2 AS items FROM given;
CREATE OR REPLACE TABLE _armine_basket_sizes AS
    SELECT * FROM (
        SELECT n AS segment_id, unnest([1, 2]) AS size, unnest([f10 + f01 + f00, f11]) AS baskets,
            1 AS size_class
        FROM given
    ) WHERE baskets > 0;
CREATE OR REPLACE TABLE _armine_itemsets AS
    SELECT
        n AS segment_id,
        unnest([2 * n + 1, 2 * n + 2, pair_id]) AS itemset_id,
        unnest([1, 1, 2]) AS size,
        unnest([f11 + f10, f11 + f01, f11]) AS support_count,
        unnest([[2 * n + 1], [2 * n + 2], [2 * n + 1, 2 * n + 2]]) AS item_ids,
        unnest([4 * n + 1, 4 * n + 2, 3]) AS itemset_key
    FROM given;
CREATE OR REPLACE TABLE _armine_items AS
    SELECT itemset_id AS item_id, segment_id, support_count FROM _armine_itemsets WHERE size = 1;
CREATE OR REPLACE TABLE _armine_profiles AS
    SELECT item_id, 1 AS size_class, support_count AS baskets FROM _armine_items;
CREATE OR REPLACE TABLE _armine_rules AS
    SELECT
        n AS rule_id, pair_id AS itemset_id, 2 * n + 1 AS antecedent_id,
        2 * n + 2 AS consequent_id, n AS segment_id, 1 AS antecedent_size, 1 AS consequent_size,
        f11 AS support_count, f11 + f10 AS antecedent_support_count,
        f11 + f01 AS consequent_support_count, f11 + f10 + f01 + f00 AS baskets
    FROM given;
"""


def store(con, tables):
    given = pd.DataFrame(tables, columns=["f11", "f10", "f01", "f00"], dtype="int64")
    con.register("given", given.assign(n=given.index, pair_id=2 * len(given) + given.index + 1))
    con.execute(STORE)


def measures_of(con, tables, columns="*"):
    """A dict of measures for each table (f11, f10, f01, f00), with None for NULL."""
    store(con, tables)
    basic = ", ".join(f"{expression(m.name).text} AS {m.name}" for m in BASIC)
    measured = Layout(name).render("store/measures/measured#rules")
    everything = f"SELECT *, {basic} FROM ({measured.text})"
    cursor = con.execute(f"SELECT {columns} FROM ({everything}) ORDER BY rule_id")
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def random_tables(count, largest, seed=0):
    """Tables without an empty cell, whose cells spread over every order of magnitude."""
    rng = random.Random(seed)
    return [tuple(int(largest ** rng.random()) for _ in range(4)) for _ in range(count)]
