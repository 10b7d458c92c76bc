"""What each way of counting would cost, in rough nanoseconds. Only the ratios matter."""

from math import ceil, isqrt

from armine_sql.mining.counting.shape import Catalogue, Owner, Shape

WORD = 63  # bits, since 1 << 63 overflows
WIDEST = 8  # words to a block of a bitmap
MOST_GIANTS = WORD * WIDEST  # each has a bit in one block

_ARRAY_PAIR = 15  # to enumerate a pair and count it in an array
_ARRAY_SLOT = 50
_SORT_PAIR = 55
_HASH_PAIR = 70
_SET_GIANTS_ASIDE = 6_000_000
_PROJECT_PAIR = 8
_PROJECT_LINE = 40
_KEEP_PAIR = 40
_PACK_LINE = 100
_JOIN_BLOCK = 50
_COUNT_WORD = 3
_LIST_CANDIDATE = 120
# Pass 3 stands for so many passes, itself and all that follow.
_LATER_PASSES = 3
# Below this many lines, the statements that pack baskets cost more than joins do.
_FEW_LINES = 200
# Among this few frequent items, many baskets are sure to be the same.
_FEW_ITEMS = 256
_LEFT_BY_MERGING = 3 / 4  # of the pairs, if merging is to pay
_FREQUENT_LINES, _FREQUENT_CODES = 0.97, 0.9
# A screen must pass few pairs: its slots hold under this share of the threshold, on average.
_SLOT_FILL = 1 / 3
_SLOTS_A_PAIR = 1.5  # frequent slots to a frequent pair, if few pairs pass by mistake
# An array takes a power of two, some of it for its own use.
_ARRAY_SIZES = [2**bits - 5 for bits in range(8, 25)]
_CACHED_SLOTS, _PAIRS_A_SLOT = 2**20, 8
# The giants must hold this share of all pairs, and may take this share of the threshold.
_GIANTS_PAIRS, _GIANTS_COUNT = 1 / 5, 3 / 4


def prefers_joins(counting: str, lines: int | None) -> bool:
    return counting == "join" or (counting == "auto" and lines is not None and lines < _FEW_LINES)


def prefers_merging(catalogue: Catalogue) -> bool:
    return catalogue.most_items <= _FEW_ITEMS


def has_many_repeats(pairs: int, pairs_once_merged: int) -> bool:
    return pairs_once_merged < pairs * _LEFT_BY_MERGING


def prefers_trimming(catalogue: Catalogue, last_code: int, lines: int) -> bool:
    """Whether infrequent items take enough lines or codes to be worth a copy without them."""
    return (
        catalogue.lines < lines * _FREQUENT_LINES or catalogue.codes < last_code * _FREQUENT_CODES
    )


def prefers_bitmaps_for_pairs(shape: Shape, segments: int, pairs: int) -> bool:
    return _in_bitmaps(shape, shape.rows / segments, pairs) < shape.pairs * _ARRAY_PAIR


def prefers_projection(shape: Shape, segments: int, candidates: int, pair_supports: int) -> bool:
    """A projection keeps each frequent pair once for each list that holds it."""
    kept = min(pair_supports * shape.pairs // shape.weighted_pairs, shape.pairs)
    projected = shape.pairs * _PROJECT_PAIR + shape.lines * _PROJECT_LINE + kept * _KEEP_PAIR
    listing = candidates * _LATER_PASSES * _LIST_CANDIDATE  # which either way pays
    return projected + listing < _in_bitmaps(
        shape, shape.rows / segments, candidates * _LATER_PASSES
    )


def prefers_occurrences(shape: Shape, owner: Owner, candidates: int) -> bool:
    """Whether the lists hold so few of the candidates that listing them all is the greater work."""
    return shape.pairs * (_HASH_PAIR + _PROJECT_PAIR) < _in_bitmaps(shape, owner.rows, candidates)


def _in_bitmaps(shape: Shape, rows_an_owner: float, candidates: int) -> float:
    words = ceil(rows_an_owner / WORD)
    counting = ceil(words / WIDEST) * _JOIN_BLOCK + words * _COUNT_WORD
    return shape.lines * _PACK_LINE + candidates * (_LIST_CANDIDATE + counting)


def block_width(owner: Owner) -> int:
    """The number of words to a block that wastes the least."""
    # Each bit of the weights is set in about half as many rows as the one before it.
    rows = [owner.rows / 2**bit for bit in range(owner.heaviest.bit_length())]

    def cost(width: int) -> int:
        blocks = sum(ceil(part / (WORD * width)) for part in rows)
        return blocks * (_JOIN_BLOCK + width * _COUNT_WORD)

    return min(range(1, WIDEST + 1), key=cost)


def without_giants(shape: Shape, least_count: int) -> Shape:
    """Giant baskets hold much of the pairs, but are too few to make one frequent."""
    most = min(least_count - 1, MOST_GIANTS)
    sliceable = shape.without_longest(min(most, shape.too_long_to_slice))
    # The more that are set aside, the lower the threshold for the rest, and the more pairs meet it.
    rest = shape.without_longest(min(most, int(least_count * _GIANTS_COUNT)))
    saved = sliceable.pairs - rest.pairs
    pays = saved > sliceable.pairs * _GIANTS_PAIRS and saved * _ARRAY_PAIR > _SET_GIANTS_ASIDE
    return rest if pays else sliceable


def pair_slots(shape: Shape, catalogue: Catalogue, least: int, most_slots: int) -> int:
    """The array for pass 2: a slot for each pair, fewer to screen pairs with, or 0 for none."""
    costs: dict[int, float] = {0: shape.pairs * _SORT_PAIR}
    for size in (size for size in _ARRAY_SIZES if size <= most_slots):
        counting = shape.pairs * _ARRAY_PAIR + size * _ARRAY_SLOT
        slots = size - catalogue.spare_slots
        if slots >= catalogue.triangle:
            costs[catalogue.triangle] = counting
            break
        if shape.weighted_pairs <= slots * least * _SLOT_FILL:
            costs[slots] = counting + shape.pairs * _PROJECT_PAIR
    return min(costs, key=costs.__getitem__)


def are_mostly_distinct(shape: Shape, catalogue: Catalogue) -> bool:
    return shape.pairs < catalogue.triangle * _PAIRS_A_SLOT


def common_items(shape: Shape, most_slots: int) -> int:
    """Where pairs are sorted: the number of items whose pairs are worth an array instead."""
    slots = min(most_slots, _CACHED_SLOTS, shape.pairs // _PAIRS_A_SLOT)
    return max(0, isqrt(2 * slots) - 3)  # less a window at each end


def prefers_filtering_again(slots: int | None, pairs: int | None) -> bool:
    """Whether a screen passed so many pairs by mistake that the next pass should not see them."""
    return slots is None or pairs is None or slots > pairs * _SLOTS_A_PAIR
