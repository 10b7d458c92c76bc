import pytest

from armine_sql.mining import bitmaps, costs, shape

# Each forces one of the paths that `auto` chooses among: (bitmaps for pairs, projection).
BITMAP_WAYS = {
    "global": (True, False),
    "pairs-then-global": (False, False),
    "projected": (False, True),
    "projected-by-join": (False, True),
    "long-baskets": (False, True),
}


@pytest.fixture(params=["join", "auto", *BITMAP_WAYS])
def counting(request, monkeypatch):
    """The value for counting=, with the choices behind it pinned."""
    if request.param not in BITMAP_WAYS:
        return request.param
    for_pairs, projection = BITMAP_WAYS[request.param]
    monkeypatch.setattr(costs, "prefers_bitmaps_for_pairs", lambda *_: for_pairs)
    monkeypatch.setattr(costs, "prefers_projection", lambda *_: projection)
    if request.param == "projected-by-join":
        monkeypatch.setattr(bitmaps, "MOST_MASK_BITS", 0)
    if request.param == "long-baskets":
        monkeypatch.setattr(shape, "LONGEST_SLICED", 4)
        monkeypatch.setattr(bitmaps, "LONGEST_SLICED", 4)
    return "bitmap"
