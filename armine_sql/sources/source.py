"""What reading yields: a `Grid` of any shape, and then a `Source` of order lines."""

from collections.abc import Iterable
from dataclasses import dataclass

from armine_sql.errors import SourceError
from armine_sql.templates import Sql

_MOST_LISTED = 20


@dataclass(frozen=True)
class Grid:
    """Rows with named columns, whatever they mean."""

    name: str
    rows: Sql  # can follow FROM and take an alias
    columns: dict[str, str]  # name -> type
    volatile: bool = False  # a scan is costly, or could differ from the last
    notes: tuple[str, ...] = ()  # how it was read, for the summary

    def column(self, name: str) -> str:
        """The column that a user means, in any case and with stray spaces."""
        found = find_name(name, self.columns)
        if found is None:
            raise SourceError(
                f"{self.name} has no column {name!r}. Its columns are {listed(self.columns)}."
            )
        return found


@dataclass(frozen=True, kw_only=True)
class Source(Grid):
    """One row per order line. An empty basket is a row whose item is NULL."""

    tid: tuple[str, ...]
    item: str


def folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def find_name(name: str, names: Iterable[str]) -> str | None:
    matches = [other for other in names if folded(other) == folded(name)]
    return name if name in matches else next(iter(matches), None)


def listed(names: Iterable[str]) -> str:
    """Names for a message: on one line, and not too many."""
    shown = [name if name.isprintable() else repr(name) for name in names]
    more = len(shown) - _MOST_LISTED
    return ", ".join(shown[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
