"""Pin the planner's choices, so that small inputs take each way of counting."""

import contextlib
import re

from armine_sql.mining import masks
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.counting import costs, lists, planner, shape
from armine_sql.mining.counting.pairs import Pairs
from armine_sql.mining.pieces import split
from armine_sql.mining.prepare import baskets


def always(name, answer):
    return costs, name, lambda *_: answer


def all_that_may_be_giants(found, least_count):
    return found.without_longest(min(least_count - 1, found.weight - 1))


# Unless a way says otherwise: pairs in a hash table, then one set of bitmaps.
DEFAULTS = [
    always("prefers_bitmaps_for_pairs", False),
    always("prefers_projection", False),
    always("prefers_occurrences", False),
    always("pair_slots", 0),
    always("prefers_trimming", True),
]
PROJECTED = [always("prefers_projection", True)]
SCREENED = [always("pair_slots", 4), *PROJECTED]
SAMPLED = [always("prefers_merging", False), (lists, "SAMPLED_LINES", 0), (lists, "ONE_IN", 1)]
OCCURRING = [*PROJECTED, always("prefers_occurrences", True), (planner, "MANY_CANDIDATES", 0)]
PAIRS_IN_PIECES = [(kind, "pieces", lambda *_: split(3)) for kind in (lists.Occurrences, Pairs)]
IN_A_TRIANGLE = costs, "pair_slots", lambda _, catalogue, *__: catalogue.triangle
# For each way: its pins, and patterns that its statements must match.
WAYS = {
    "join": ([], [r"The \(tid, item\) table", "baskets that hold a candidate's prefix"]),
    "auto": ([], ["The join step"]),
    "bitmaps-for-pairs": ([always("prefers_bitmaps_for_pairs", True)], ["work_C2", "AND a cand"]),
    "untrimmed": (
        [always("prefers_merging", False), always("prefers_trimming", False), IN_A_TRIANGLE],
        ["codes, 1 AS weight FROM", "a slot of its own"],
    ),
    "pairs-in-an-array": (
        [IN_A_TRIANGLE],
        ["a slot of its own", "AND a cand"],
    ),
    "screened-and-projected": (
        [*SCREENED, always("prefers_merging", False), always("prefers_filtering_again", True)],
        ["Park, Chen and Yu", "Project each list", "1 AS weight"],
    ),
    "screened-only": (
        [*SCREENED, always("prefers_filtering_again", False)],
        [r'FROM "_armine_work_screened" WHERE len\(codes\) >= 2'],
    ),
    "giants": (
        [(costs, "without_giants", all_that_may_be_giants), *SAMPLED, *PROJECTED],
        ["A few giant baskets", "Project each list", "a sample of the lists"],
    ),
    "screened-giants": (
        [(costs, "without_giants", all_that_may_be_giants), *SCREENED],
        ["A few giant baskets", "Park, Chen and Yu"],
    ),
    "where-they-occur": (OCCURRING, ["GROUP BY owner, code1, code2"]),
    "unsliced-with-short-masks": (
        [(shape, "LONGEST_SLICED", 0), (masks, "ALL_BITS", 16), *OCCURRING],
        ["code > code1", "WHERE code1 < code2"],
    ),
    "in-pieces": (
        [(Candidates, "pieces", lambda _: split(2)), *PAIRS_IN_PIECES],
        ["code1 % 3 = 1", "p.id % 2 = 1"],
    ),
    "sorted-pairs-in-pieces": (
        [
            always("prefers_merging", False),
            *PAIRS_IN_PIECES,
            always("common_items", 2),
            (lists, "PAIRS_A_PIECE", 8),
            *OCCURRING,
        ],
        ["Count in an array", "sorting beats hashing", "owner % 3 = 1"],
    ),
    "sorted-lines": ([(baskets, "MANY_LINES", 0), (baskets, "PROBED_LINES", 1)], ["work_sorted"]),
}


@contextlib.contextmanager
def pinned(way, monkeypatch):
    pins, patterns = WAYS[way]
    for pin in [*DEFAULTS, *pins] if pins else []:
        monkeypatch.setattr(*pin)
    statements = []
    yield {"counting": "bitmap" if pins else way, "show_sql": statements.append}
    shown = "\n".join(statements)
    missing = [pattern for pattern in patterns if not re.search(pattern, shown)]
    assert not missing, f"{way} did not run: no statement has {missing}"
