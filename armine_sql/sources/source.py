"""What reading yields: a `Grid` of any shape, and then a `Source` of order lines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Self

from armine_sql.errors import SourceError
from armine_sql.templates import Sql

# The first cells of each column, as trimmed text. A missing value is the empty string.
Sample = Mapping[str, Sequence[str]]

_MOST_LISTED = 20
_LONGEST_EXCERPT = 60


@dataclass(frozen=True)
class Grid:
    """Rows with named columns, whatever they mean."""

    name: str
    rows: Sql  # can follow FROM and take an alias
    columns: dict[str, str]  # name -> type
    volatile: bool = False  # a scan is costly, or could differ from the last
    notes: tuple[str, ...] = ()  # how it was read, for the summary
    from_text: bool = False  # the types are ours, and some rows may be meant for the eye
    shape: str | None = None  # what its kind of file holds, unless options say otherwise
    named: bool = True  # false if we made up the columns' names unasked
    # SQL cannot tell a column Milk from a column milk, so one is renamed: new name -> heading.
    headings: dict[str, str] = field(default_factory=dict, repr=False)
    # Set while the rows are a file's raw text, still to be trimmed and typed.
    raw_sample: Sample | None = field(default=None, repr=False)

    def column(self, name: str) -> str:
        """The column that a user means, in any case and with stray spaces."""
        found = find_name(name, self.columns)
        if found is None:
            raise SourceError(
                f"{self.name} has no column {name!r}. Its columns are {listed(self.columns)}."
            )
        return found

    def heading(self, column: str) -> str:
        return self.headings.get(column, column)

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=self.notes + notes)

    def as_source(self, tid: Sequence[str], item: str) -> "Source":
        return Source(*(getattr(self, it.name) for it in fields(Grid)), tid=tuple(tid), item=item)


@dataclass(frozen=True, kw_only=True)
class Source(Grid):
    """One row per order line. An empty basket is a row whose item is NULL."""

    tid: tuple[str, ...]
    item: str


def find_name(name: str, names: Iterable[str]) -> str | None:
    """The exact name if it is there, else one that differs in case, spaces or underscores."""
    matches = [other for other in names if _folded(other) == _folded(name)]
    return name if name in matches else next(iter(matches), None)


def unused_name(name: str, names: Iterable[str]) -> str:
    taken = {other.lower() for other in names}
    variants = (f"{name}_{n}" if n else name for n in count())
    return next(variant for variant in variants if variant.lower() not in taken)


def listed(names: Iterable[str]) -> str:
    """Names for a message: on one line, and not too many."""
    shown = [name if name.isprintable() else repr(name) for name in names]
    more = len(shown) - _MOST_LISTED
    return ", ".join(shown[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def excerpt(text: str) -> str:
    """Some of the user's text, quoted for a message."""
    return repr(text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "...")


def _folded(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).casefold()
