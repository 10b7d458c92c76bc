"""Masks of partners, with a bit for each code. Where they must be shorter, codes share bits."""

from armine_sql.engines.base import Builder
from armine_sql.templates import Hole, Sql

_USUAL_BITS = 2**12  # of one mask, where the items cannot be seen
ALL_BITS = 2**29
# An engine holds several copies of all the masks at once, and cannot spill them.
_BITS_IN_MEMORY = 16  # for each bit of a mask


def mask_bits(engine: Builder, masks: int, codes: int) -> int:
    """A power of two: enough for so many codes to have a bit each, if memory allows."""
    memory = engine.memory()
    every = min(ALL_BITS, 8 * memory // _BITS_IN_MEMORY) if memory else ALL_BITS
    affordable = max(1, every // max(1, masks))
    return 1 << min((codes - 1).bit_length(), affordable.bit_length() - 1)


def in_script(engine: Builder, owners: Sql) -> Hole:
    """The same for a mask to each of these rows, which a script counts as it runs."""
    if not engine.array_slots():  # only an engine with arrays has masks
        return _USUAL_BITS
    holes = {"owners": owners, "usual": _USUAL_BITS, "in_memory": _BITS_IN_MEMORY}
    return engine.number("mask_bits", engine.render("mining/counting/lists#mask_bits", **holes))
