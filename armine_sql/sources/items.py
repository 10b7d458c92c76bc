"""--items: a table with a row for each item, whose columns join the lines and give --levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from armine_sql.engines.types import is_numeric
from armine_sql.errors import SourceError
from armine_sql.plurals import counted
from armine_sql.sources.source import Grid, Source, described, excerpt, find_name, unused_name
from armine_sql.templates import Sql, as_text, name, render, sql


@dataclass(frozen=True, kw_only=True)
class Levels(Source):
    """A taxonomy with a row (child, parent, level, key) for each item and each group."""

    groups: Sql  # each item as text, with the columns group1, group2, ...
    key: str  # the name of the items' own level
    names: tuple[str, ...]  # of the levels, from fine to coarse


@dataclass(frozen=True)
class ItemTable:
    grid: Grid
    key: str

    def joined_to(self, lines: Source) -> Source:
        """The lines, with their item's columns. Where both have a name, the lines keep it."""
        added: dict[str, str] = {}
        for column in self.grid.columns:
            wanted = f"items_{column}" if find_name(column, lines.columns) else column
            added[unused_name(wanted, [*lines.columns, *added])] = column
        joined = lines.through("sources/items#joined", **self._matching(lines), added=added)
        return joined.noting(*(f"{self.grid.name}: {note}" for note in self.grid.notes))

    def with_strangers_noted(self, lines: Source, condition: str | None) -> Source:
        """Count the items that are sold, but that the table lacks."""
        kept = lines.engine.verbatim(condition or "true")
        holes = self._matching(lines)
        [(sold, strangers, first)] = lines.fetch("sources/items#strangers", kept=kept, **holes)
        if sold and strangers == sold:
            raise SourceError(
                f"No item of {lines.name}, such as {excerpt(first)}, is a {self.key} of "
                f"{self.grid.name}. Name the column that holds them with --item-key."
            )
        if not strangers:
            return lines
        share = f"{strangers:,} of {counted(sold, 'item')}, such as {excerpt(first)}"
        return lines.noting(f"{self.grid.name} lacks {share}. They are mined all the same.")

    def levels(self, wanted: Sequence[str]) -> Levels:
        """A group is called level=name. If that is not enough to tell it, its parents follow."""
        grid, engine = self.grid, self.grid.engine
        names = tuple(column for column in map(grid.column, wanted) if column != self.key)
        if not names:
            raise SourceError(f"--levels names only the key. Add a column that groups {self.key}.")
        texts = {column: _text(grid, column) for column in names}
        holes = {"key": self.key, "item": _text(grid, self.key), "levels": texts}
        groups = engine.build("groups", render("sources/items#groups", grid=grid, **holes))
        nodes = engine.build("levels", render("sources/items#nodes", groups=groups, **holes))
        links = described(engine, grid.name, nodes, volatile=False)
        _refuse_repeats(links, sql("child"), "names two things on its levels. Rename one.")
        edges = links.as_source(["child"], "parent")
        return Levels(**vars(edges), groups=groups, key=self.key, names=names)

    def _matching(self, lines: Source) -> dict[str, object]:
        """Numbers match as numbers. Anything else matches as text, so 7 is '7' and not '007'."""
        sides = (lines, lines.item, "source"), (self.grid, self.key, "known")
        are_numbers = all(is_numeric(grid.columns[column]) for grid, column, _ in sides)
        item, key = (name(s[2], s[1]) if are_numbers else _text(*s) for s in sides)
        return {"items": self.grid.rows, "item": item, "key": key}


def item_table(grid: Grid, key: str) -> ItemTable:
    """A copy of the grid, since a run reads it many times."""
    try:
        column = grid.column(key)
    except SourceError as error:
        raise SourceError(f"{error} Name the one that holds the items with --item-key.") from None
    rows = grid.engine.build("item_table", render("sources/items#keyed", grid=grid, key=column))
    staged = described(grid.engine, grid.name, rows, volatile=False).noting(*grid.notes)
    _refuse_repeats(staged, _text(staged, column), f"is the {column} of several rows. Keep one.")
    return ItemTable(staged, column)


def _refuse_repeats(grid: Grid, value: Sql, problem: str) -> None:
    for (repeated,) in grid.fetch("sources/items#repeated", value=value):
        raise SourceError(f"In {grid.name}, {excerpt(repeated)} {problem}")


def _text(grid: Grid, column: str, *alias: str) -> Sql:
    return as_text(grid.engine.dialect.text_of(name(*alias, column), grid.columns[column]))
