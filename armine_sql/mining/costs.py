"""What each way of counting would cost, in rough nanoseconds. Only the ratios matter."""

from math import ceil

from armine_sql.mining.shape import Shape
from armine_sql.mining.words import WIDEST, WORD

ENUMERATE_PAIR = 25  # and count it in an array
HASH_PAIR = 90
ARRAY_SLOT = 55
SET_ASIDE = 10_000_000
PROJECT_PAIR = 5
PROJECT_LINE = 60
KEEP_PAIR = 60
PACK_LINE = 250
COUNT_BLOCK = 100
LIST_CANDIDATE = 200
# Pass 3 stands for all that follow it.
LATER_PASSES = 3
# Below this many lines, the statements that pack bitmaps cost more than joins do.
FEW_LINES = 200
_SPARE_SLOTS = 3  # the engine's own, in an array whose size is a power of two
# A larger screen means a low threshold, which too many slots pass.
_MOST_SHARED = 2**20


def prefers_joins(shape: Shape) -> bool:
    return shape.lines < FEW_LINES and shape.longest < 8


def prefers_bitmaps_for_pairs(shape: Shape) -> bool:
    by_bitmaps = _global(shape, shape.possible_pairs) + shape.possible_pairs * LIST_CANDIDATE
    return by_bitmaps < baskets_to_enumerate(shape).pairs * ENUMERATE_PAIR


def baskets_to_enumerate(shape: Shape) -> Shape:
    """All but the giants: they hold much of the pairs, but are too few to make one frequent."""
    most = min(shape.least_count - 1, WORD * WIDEST)
    sliceable = shape.without_longest(min(most, shape.too_long_to_slice))
    # The more that are set aside, the lower the threshold for the rest, and the more pairs meet it.
    rest = shape.without_longest(min(most, shape.least_count * 3 // 4))
    saved = sliceable.pairs - rest.pairs
    pays = saved * 5 > sliceable.pairs and saved * ENUMERATE_PAIR > SET_ASIDE
    return rest if pays else sliceable


def pair_slots(shape: Shape, least: int, most_slots: int) -> int:
    """The size of the array for pass 2: a slot for each pair, fewer to screen pairs with, or 0."""
    # A screen is of use where a slot holds under half of the threshold, on average.
    shared = _allocated(2 * shape.weighted_pairs // least) - _SPARE_SLOTS
    passes = {shared: 2, shape.triangle: 1} if shared < shape.triangle else {shape.triangle: 1}
    costs = {0: shape.pairs * HASH_PAIR} | {
        slots: times * shape.pairs * ENUMERATE_PAIR + _allocated(slots) * ARRAY_SLOT
        for slots, times in passes.items()
        if _allocated(slots) <= most_slots and (times == 1 or slots <= _MOST_SHARED)
    }
    return min(costs, key=costs.__getitem__)


def _allocated(slots: int) -> int:
    return 1 << (slots + _SPARE_SLOTS - 1).bit_length()


def prefers_projection(shape: Shape, candidates: int, pair_supports: int) -> bool:
    """A projection keeps each frequent pair once for each merged basket that holds it."""
    pairs = (baskets_to_enumerate(shape) if shape.too_long_to_slice else shape).pairs
    kept = min(pair_supports * shape.pairs // shape.weighted_pairs, pairs)
    projected = pairs * PROJECT_PAIR + shape.lines * PROJECT_LINE + kept * KEEP_PAIR
    return projected < _global(shape, candidates * LATER_PASSES)


def _global(shape: Shape, candidates: int) -> int:
    blocks = ceil(shape.rows / shape.segments / (WORD * WIDEST)) + 2
    return shape.lines * PACK_LINE + candidates * blocks * COUNT_BLOCK
