"""Masks of partners, with a bit for each code. Where they must be shorter, codes share bits."""

from armine_sql.engines.base import Builder

USUAL_BITS = 2**12  # of one mask, where the items cannot be seen
ALL_BITS = 2**29
# An engine holds several copies of all the masks at once, and cannot spill them.
_SHARE_OF_MEMORY = 1 / 16


def mask_bits(engine: Builder, masks: int, codes: int) -> int:
    """A power of two: enough for so many codes to have a bit each, if memory allows."""
    memory = engine.memory()
    every = min(ALL_BITS, int(8 * memory * _SHARE_OF_MEMORY)) if memory else ALL_BITS
    affordable = max(1, every // max(1, masks))
    return 1 << min((codes - 1).bit_length(), affordable.bit_length() - 1)
