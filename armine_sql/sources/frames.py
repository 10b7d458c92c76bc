"""Data that is in Python already: frames, relations and lists of baskets."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

import duckdb

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.scratch import scratch_folder
from armine_sql.sources.files.text import write_lists
from armine_sql.sources.source import Grid, described, excerpt, find_name
from armine_sql.sources.tables import is_local
from armine_sql.templates import render, sql

_ITEM_TYPES = {int: "BIGINT", float: "DOUBLE", str: "VARCHAR"}


def python_grid(engine: Engine, source: Any, wanted: Sequence[str]) -> Grid:
    """`wanted` are the columns that options name."""
    if (is_relation := isinstance(source, duckdb.DuckDBPyRelation)) or not is_local(engine):
        label = "the relation" if is_relation else "the frame"
        return described(engine, label, engine.register("source", source))
    if hasattr(source, "reset_index") and hasattr(source, "columns"):
        frame = _plain_pandas(source, wanted)
        return _frame_grid(engine, frame, frame.columns)
    if hasattr(source, "collect_schema"):  # Polars
        return _frame_grid(engine, source, source.collect_schema())
    if hasattr(source, "schema"):  # Arrow
        return _frame_grid(engine, source, source.schema.names)
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        return basket_grid(engine, "the list", getattr(source, "to_pylist", lambda: source)())
    raise SourceError(
        f"A {type(source).__name__} cannot be mined. Give a table's name, a Path, a relation, a "
        "pandas, Polars or Arrow frame, or a list of baskets."
    )


def basket_grid(engine: Engine, label: str, baskets: Iterable[object]) -> Grid:
    """A table (tid, item) with a list in each row. They reach DuckDB fastest as a file."""
    kinds: set[type] = set()
    with scratch_folder() as scratch:
        path = write_lists(scratch, _plain_baskets(baskets, kinds))
        found = [kind for kind in _ITEM_TYPES if kind in kinds] or [str]
        if len(found) > 1:
            raise SourceError(
                f"The baskets mix items of the types {' and '.join(k.__name__ for k in found)}. "
                "Give them one type; if these are (tid, item) pairs, put them in a frame."
            )
        select = render("sources/files#lists", path=path, item_type=_ITEM_TYPES[found[0]])
        table = engine.build("listed_baskets", select)
    rows = sql("(SELECT line AS tid, cells AS item FROM {table})", table=table)
    return described(engine, label, rows, volatile=False)


def _frame_grid(engine: Engine, frame: Any, names: Iterable[object]) -> Grid:
    headings = list(map(str, names))
    if not headings:
        raise SourceError("The frame has no columns. Give one that holds the baskets.")
    rows = engine.register("source", frame)
    if hasattr(frame, "read_next_batch"):  # a stream can be read only once
        rows = engine.build("stream", sql("FROM {rows}", rows=rows))
    grid = described(engine, "the frame", rows)
    return replace(grid, headings=dict(zip(grid.columns, headings, strict=True)))


def _plain_pandas(frame: Any, wanted: Sequence[str]) -> Any:
    """DuckDB cannot see a frame's index, its sparse columns, or sets in its cells."""
    levels = [n for n in frame.index.names if isinstance(n, str) and n not in frame.columns]
    if needed := [level for level in levels if find_name(level, wanted) or len(frame.columns) == 1]:
        frame = frame.reset_index(level=needed)
    sparse = any(hasattr(kind, "fill_value") for kind in frame.dtypes)
    sets = any(isinstance(cell, Set) for row in frame.head(1).to_numpy() for cell in row)
    return frame.apply(_plain_column) if sparse or sets else frame


def _plain_column(column: Any) -> Any:
    if column.dtype == object:
        return column.map(lambda cell: list(cell) if isinstance(cell, Set) else cell)
    return column.sparse.to_dense() if hasattr(column.dtype, "fill_value") else column


def _plain_baskets(baskets: Iterable[object], kinds: set[type]) -> Iterator[list[object]]:
    """The baskets as lists of plain values, whose types are gathered in `kinds`."""
    for number, basket in enumerate(baskets, 1):
        if not isinstance(basket, Iterable) or isinstance(basket, str | bytes | Mapping):
            raise SourceError(
                f"Basket {number} is {excerpt(str(basket))}, not a list of items. Give a list of "
                "lists, such as [['Bread', 'Milk'], ['Tea']], or a frame."
            )
        items = [item if type(item) is str else _plain(item) for item in basket]
        kinds.update(map(type, items))
        yield items


def _plain(item: object) -> object:
    """NumPy's values as Python's, and NaN, with which frames pad their rows, as None."""
    if isinstance(item, str):
        return str.__str__(item)
    if item is None or (isinstance(item, numbers.Real) and item != item):
        return None
    value = item.item() if hasattr(item, "item") else item
    if type(value) not in _ITEM_TYPES or (isinstance(value, int) and abs(value) >= 2**63):
        raise SourceError(
            f"The item {excerpt(str(item))} is neither text nor a 64-bit number. Turn it into text."
        )
    return value
