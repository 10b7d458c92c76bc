import pytest

from armine_sql.mining import bitmaps, costs, packing, shape, small_passes


def _giants(baskets):
    return baskets.without_longest(baskets.least_count - 1)


_PROJECTED = [(costs, "prefers_projection", lambda *_: True)]
# Each pins some of the choices that `auto` makes. Left alone, pairs are enumerated and the
# bitmaps are global.
BITMAP_WAYS = {
    "global": [(costs, "prefers_bitmaps_for_pairs", lambda *_: True)],
    "one-pass-a-statement": [(small_passes, "MOST_ROWS", 0), (packing, "MANY_LINES", 0)],
    "passes-that-outgrow-a-statement": [
        (costs, "prefers_bitmaps_for_pairs", lambda *_: True),
        (small_passes, "MOST_ROWS", 70),
    ],
    "pairs-in-an-array": [(costs, "pair_slots", lambda baskets, *_: baskets.triangle)],
    "screened-pairs": [(costs, "pair_slots", lambda *_: 13), *_PROJECTED],
    "giants": [(costs, "baskets_to_enumerate", _giants), (costs, "pair_slots", lambda *_: 0)],
    "projected": _PROJECTED,
    "projected-passes-that-outgrow": [(small_passes, "MOST_ROWS", 150), *_PROJECTED],
    "projected-by-join": [(bitmaps, "MOST_MASK_BITS", 0), *_PROJECTED],
    "long-baskets": [(shape, "LONGEST_SLICED", 4), (bitmaps, "LONGEST_SLICED", 4), *_PROJECTED],
}


@pytest.fixture(params=["join", "auto", *BITMAP_WAYS])
def counting(request, monkeypatch):
    """The value for counting=, with the choices behind it pinned."""
    if request.param not in BITMAP_WAYS:
        return request.param
    monkeypatch.setattr(costs, "prefers_bitmaps_for_pairs", lambda *_: False)
    monkeypatch.setattr(costs, "prefers_projection", lambda *_: False)
    for pin in BITMAP_WAYS[request.param]:
        monkeypatch.setattr(*pin)
    return "bitmap"
