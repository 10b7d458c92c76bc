"""The table of docs/measures.md: significant rules in real data, in its shuffles, and planted.

python -m tests.benchmarks.significance FOLDER [SHUFFLES]
"""

import gzip
import sys
from collections import Counter
from pathlib import Path

import armine_sql
from tests.store import shops
from tests.store.test_significance import groceries, online_retail, significant

PLANTED_SHARE = 0.02


def retail(folder):
    with gzip.open(folder / "retail.dat.gz", "rt") as file:
        return [line.split() for line in file]


def found(baskets, minsup):
    with armine_sql.mine(None, baskets, minsup=minsup) as result:
        return {frozenset(left + right) for left, right in significant(result)}


def main(folder, shuffles):
    for read, minsup in ((groceries, "0.1%"), (online_retail, "1%"), (retail, "0.1%")):
        baskets = [sorted(set(basket)) for basket in read(folder)]
        row = [read.__name__, minsup, len(found(baskets, minsup))]
        for equal_size in (False, True):
            mixed = [shops.shuffled(baskets, n, equal_size=equal_size) for n in range(shuffles)]
            row.append(f"{sum(bool(found(one, minsup)) for one in mixed)} of {shuffles}")
        ranked = [item for item, _ in Counter(x for one in baskets for x in one).most_common()]
        planted, shuffle = [ranked[10:12], ranked[100:102], ranked[20:23]], mixed[0]
        for seed, items in enumerate(planted):
            shuffle = shops.with_planted(shuffle, items, PLANTED_SHARE, seed, range(10_000))
        itemsets = found(shuffle, minsup)
        row.append(f"{sum(frozenset(items) in itemsets for items in planted)} of {len(planted)}")
        row.append(sum(not any(one <= set(items) for items in planted) for one in itemsets))
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10)
