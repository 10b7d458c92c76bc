"""The two layouts in which candidates are counted. Both descend the candidates' prefix tree.

A `base` tells which baskets hold each item, and a `cover` which hold each prefix. Joining the two
counts a candidate, and gives the cover of the next level.
"""

from dataclasses import dataclass

from armine_sql.engines.base import Engine, Table
from armine_sql.mining.levels import Level
from armine_sql.templates import Hole, Sql, render, sql


@dataclass
class Counter:
    engine: Engine
    layout: str  # the folder of its templates
    name: str
    base: Table
    cover: Sql
    depth: int  # the size of the itemsets in the cover
    holes: dict[str, Hole]

    def count(self, previous: Level, candidates: Table) -> Sql:
        """A SELECT of (candidate_id, support_count) for the candidates that are open."""
        self.descend(previous, candidates)
        return self.counts(self.cover, candidates)

    def descend(self, level: Level, candidates: Sql) -> None:
        """Store the cover of a level's itemsets that begin an open candidate."""
        if self.depth < level.k:
            select = self.next_cover(self.cover, level.table, candidates)
            outdated, self.cover = self.cover, self.engine.build(f"cover{level.k}", select)
            self.depth = level.k
            if isinstance(outdated, Table):
                self.engine.drop(outdated)

    def next_cover(self, cover: Sql, level: Sql, candidates: Sql) -> Sql:
        return self._render("cover", cover=cover, level=level, candidates=candidates)

    def counts(self, cover: Sql, candidates: Sql) -> Sql:
        return self._render("count", cover=cover, candidates=candidates)

    def _render(self, step: str, **holes: Hole) -> Sql:
        template = f"mining/{self.layout}/{step}"
        return render(template, base=self.base, **self.holes, **holes)


def basket_items(engine: Engine, step: str, merged: Table, shortest: int) -> Table:
    select = render("mining/prepare/basket_items", baskets=merged, shortest=shortest)
    return engine.build(step, select)


def item_cover(base: Table, items: Level) -> Sql:
    return sql(
        "(SELECT item.id, base.* FROM {base} AS base JOIN {items} AS item USING (code))",
        base=base,
        items=items.table,
    )


def join_counter(engine: Engine, merged: Table, items: Level) -> Counter:
    """Horizontal: the paper's hash tree, as hash joins on the normalized table."""
    base = basket_items(engine, "basket_items", merged, shortest=2)
    return Counter(engine, "join", "join", base, item_cover(base, items), 1, {})
