"""A run's views, as attributes."""

from typing import Any, Self

from armine_sql.errors import ResultError
from armine_sql.store.stored import Stored


class _View:
    """Reads the view of the attribute's name, as the engine's lazy relation."""

    def __set_name__(self, owner: type, view: str) -> None:
        self.view = view

    def __get__(self, result: "Views | None", owner: type) -> Any:
        if result is None:
            return self
        stored = result.stored
        if self.view == "segments" and not stored.layout.by:
            raise ResultError("This run has no segments. Mine with --by COLUMN to get them.")
        return stored.engine.relation(stored.select(self.view))


class Views:
    rules = _View()
    pairs = _View()
    itemsets = _View()
    closed_itemsets = _View()
    maximal_itemsets = _View()
    generator_itemsets = _View()
    items = _View()
    rule_items = _View()
    passes = _View()
    run = _View()
    rule_measures = _View()
    measures = _View()
    significant_rules = _View()
    segments = _View()

    def __init__(self, stored: Stored) -> None:
        self.stored = stored

    def close(self) -> None:
        """Release any file or connection that was opened for this result."""
        self.stored.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
