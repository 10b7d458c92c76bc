"""What each way of counting would cost, in rough nanoseconds. Only the ratios matter."""

from math import ceil

from armine_sql.mining.bitmaps import WIDEST, WORD
from armine_sql.mining.pairs import longest_ordinary
from armine_sql.mining.shape import Shape

ENUMERATE_PAIR = 30
PROJECT_PAIR = 20
PROJECT_LINE = 80
PACK_LINE = 250
COUNT_BLOCK = 100
LIST_CANDIDATE = 200
# Pass 3 stands for all that follow it.
LATER_PASSES = 3
# Below this many lines, the statements that pack bitmaps cost more than joins do.
FEW_LINES = 200


def prefers_joins(shape: Shape) -> bool:
    return shape.lines < FEW_LINES and shape.longest < 8


def prefers_bitmaps_for_pairs(shape: Shape) -> bool:
    by_bitmaps = _global(shape, shape.possible_pairs) + shape.possible_pairs * LIST_CANDIDATE
    return by_bitmaps < shape.pairs(longest_ordinary(shape)) * ENUMERATE_PAIR


def prefers_projection(shape: Shape, candidates: int) -> bool:
    projected = shape.pairs(longest_ordinary(shape)) * PROJECT_PAIR + shape.lines * PROJECT_LINE
    return projected < _global(shape, candidates * LATER_PASSES)


def _global(shape: Shape, candidates: int) -> int:
    blocks = ceil(shape.rows / shape.segments / (WORD * WIDEST)) + 2
    return shape.lines * PACK_LINE + candidates * blocks * COUNT_BLOCK
