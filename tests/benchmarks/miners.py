"""Each miner doing each job: from the table `transactions` to a table `found`.

Jobs: `itemsets`; `rules`, with one item on the right and confidence of 0.1 or more; `all rules`;
`pairs`, the rules with one item a side; `closed`, the closed itemsets.
A peer is sent only the frequent items, as integers, and its results come back through Arrow.
"""

import fastapriori
import fim
import mlxtend.frequent_patterns
import numpy as np
import pandas as pd
import pyarrow as pa
import rusket
from scipy.sparse import csr_matrix

import armine_sql

JOBS = ("itemsets", "rules", "all rules", "pairs", "closed")
MINCONF = 0.1
_RULES = "antecedent AS items, consequent, support_count, confidence, lift FROM armine.rules"
_PAIRS = "[antecedent] AS items, [consequent] AS consequent, support_count, confidence, lift"
_ARMINE = {
    "itemsets": ({"rules": False}, "items, support_count FROM armine.itemsets"),
    "rules": ({"minconf": MINCONF, "max_consequent": 1}, _RULES),
    "all rules": ({}, _RULES),
    "pairs": ({"max_len": 2}, f"{_PAIRS} FROM armine.pairs"),
    "closed": (
        {"rules": False, "condensed": True},
        "items, support_count FROM armine.closed_itemsets",
    ),
}
_SUPPORTS = "(SELECT item, count(*) AS n FROM transactions GROUP BY item)"


def armine(con, min_count, job):
    options, select = _ARMINE[job]
    armine_sql.mine(con, "transactions", minsup=min_count, **options)
    con.execute(f"CREATE TABLE found AS SELECT {select}")


def self_join(con, min_count, _):
    """The SQL that an analyst would type for pairs."""
    con.execute(f"""CREATE TABLE found AS
        WITH supports AS (FROM {_SUPPORTS} WHERE n >= {min_count}),
        kept AS MATERIALIZED (FROM transactions JOIN supports USING (item)),
        met AS (
            SELECT a.item AS first, b.item AS second, count(*) AS support_count
            FROM kept AS a JOIN kept AS b USING (tid) WHERE a.item < b.item
            GROUP BY ALL HAVING support_count >= {min_count})
        SELECT [a.item] AS items, [b.item] AS consequent, support_count,
            support_count / a.n AS confidence,
            confidence / b.n * (SELECT count(DISTINCT tid) FROM transactions) AS lift
        FROM (SELECT unnest([first, second]) AS x, unnest([second, first]) AS y, * FROM met)
        JOIN supports AS a ON a.item = x JOIN supports AS b ON b.item = y""")


def fast_apriori(con, min_count, _):
    frame = con.table("transactions").df()
    share = (min_count - 0.5) / frame.tid.nunique()
    found = fastapriori.find_associations(frame, "tid", "item", min_support=share, sorted_by=None)
    con.register("pairs", found)
    con.execute(f"""CREATE TABLE found AS
        SELECT [item_A] AS items, [item_B] AS consequent, instances AS support_count,
            instances / n AS confidence, lift
        FROM pairs JOIN {_SUPPORTS} ON item = item_A""")


def _export(con, min_count):
    """A query for (tid, code) of the frequent items, and the item that each code stands for."""
    con.execute(f"""CREATE TEMP TABLE codes AS
        SELECT item, (row_number() OVER () - 1)::INT AS code
        FROM (SELECT item FROM transactions GROUP BY item HAVING count(*) >= {min_count})""")
    names = pa.array(
        [item for (item,) in con.sql("SELECT item FROM codes ORDER BY code").fetchall()]
    )
    return "SELECT tid, code FROM transactions JOIN codes USING (item)", names


def _import(con, names, columns):
    for side in {"items", "consequent"} & columns.keys():
        codes = columns[side]
        columns[side] = type(codes).from_arrays(codes.offsets, names.take(codes.values))
    con.from_arrow(pa.table(columns)).create("found")


def _pyfim(algorithm):
    def miner(con, min_count, job):
        lines, names = _export(con, min_count)
        grouped = con.execute(f"SELECT list(code) FROM ({lines}) GROUP BY tid").fetchall()
        baskets = [basket for (basket,) in grouped]
        if job in ("itemsets", "closed"):
            keys, target = ("items", "support_count"), "c" if job == "closed" else "s"
            rows = algorithm(baskets, target=target, supp=-min_count, report="a")
        else:
            keys = ("consequent", "items", "support_count", "confidence", "lift")
            wanted = {"conf": MINCONF * 100, "zmin": 2, "report": "acl", "mode": "o"}
            rows = algorithm(baskets, target="r", supp=-min_count, **wanted)
        columns = {key: pa.array([row[n] for row in rows]) for n, key in enumerate(keys)}
        if job == "rules":
            columns["consequent"] = pa.ListArray.from_arrays(
                np.arange(len(rows) + 1, dtype=np.int32), columns["consequent"]
            )
        _import(con, names, columns)

    return miner


def _on_frames(find_itemsets, find_rules):
    def lists(series):
        array = pa.array(list(map(list, series)) if series.dtype == object else series)
        return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array

    def miner(con, min_count, job):
        lines, names = _export(con, min_count)
        exported = con.execute(lines).fetchnumpy()
        rows, tids = pd.factorize(exported["tid"])
        one_hot = csr_matrix((np.ones(len(rows), dtype=bool), (rows, exported["code"])))
        frame = find_itemsets(one_hot, (min_count - 0.5) / len(tids))
        if job == "itemsets":
            columns = {"items": lists(frame["itemsets"])}
        else:
            frame = find_rules(
                frame,
                num_itemsets=len(tids),
                min_threshold=MINCONF if job == "rules" else 0,
                return_metrics=["support", "confidence", "lift"],
            )
            if job == "rules":
                frame = frame[[len(side) == 1 for side in frame["consequents"]]]
            columns = {key: frame[key].to_numpy() for key in ("confidence", "lift")}
            columns |= {"items": lists(frame.antecedents), "consequent": lists(frame.consequents)}
        columns["support_count"] = (frame["support"].to_numpy() * len(tids)).round().astype(int)
        _import(con, names, columns)

    return miner


MINERS = {
    "armine": armine,
    "fastapriori": fast_apriori,
    "self-join": self_join,
    "rusket": _on_frames(
        lambda one_hot, share: rusket.mine(one_hot, min_support=share, use_colnames=False),
        rusket.association_rules,
    ),
    "pyfim fpgrowth": _pyfim(fim.fpgrowth),
    "pyfim eclat": _pyfim(fim.eclat),
    "mlxtend": _on_frames(
        lambda one_hot, share: mlxtend.frequent_patterns.fpgrowth(
            pd.DataFrame.sparse.from_spmatrix(one_hot), share
        ),
        mlxtend.frequent_patterns.association_rules,
    ),
}


def rivals(job):
    pair_miners, pyfim = ["fastapriori", "self-join"], ["pyfim fpgrowth", "pyfim eclat"]
    # pyfim makes no rule with several items on the right.
    special = {"pairs": pair_miners, "closed": pyfim, "all rules": ["rusket", "mlxtend"]}
    return special.get(job, ["rusket", *pyfim, "mlxtend"])


def fingerprint(con, job):
    """The rows found and a hash of them, less those on which miners differ by design."""
    # pyfim leaves out an item that is in every basket; peers compare confidence as a float.
    sides, compared = (
        "list_sort(items)",
        "support_count < (SELECT count(DISTINCT tid) FROM transactions)",
    )
    if job not in ("itemsets", "closed"):
        sides += ", list_sort(consequent)"
        compared = f"confidence > {MINCONF} + 1e-9" if job == "rules" else "TRUE"
    return con.execute(f"""SELECT count(*), sum(hash([{sides}]::VARCHAR, support_count::BIGINT))
        FROM found WHERE {compared}""").fetchall()[0]
