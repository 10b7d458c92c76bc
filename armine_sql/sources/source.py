"""Reading answers a `Request` with a `Grid` of any shape, and then a `Source` of order lines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any, Self

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.options.segments import may_be_sql
from armine_sql.sources.evidence import FEWEST_ROWS, SAMPLE_ROWS, column_of
from armine_sql.templates import Sql, render, sql

# The first cells of each column, as trimmed text. A missing value is the empty string.
Sample = Mapping[str, Sequence[str]]

_SAMPLE_CELLS = 200_000
_MOST_LISTED = 20
_LONGEST_EXCERPT = 60


@dataclass(frozen=True)
class Request(SourceOptions):
    """The user's options, and what else the caller needs of the data."""

    keep: tuple[str, ...] = ()  # columns that other options use, which give no items
    # The usual columns of a table of links, such as a taxonomy. Such a table is never baskets,
    # and a header that is read as a link links nothing that was sold.
    links: tuple[str, ...] = ()

    @property
    def named_columns(self) -> list[str]:
        sure = (column for column in self.keep if not may_be_sql(column))
        return [*self.tid, *filter(None, [self.item]), *self.ignore, *sure]


@dataclass(frozen=True)
class Grid:
    """Rows with named columns, whatever they mean."""

    engine: Engine = field(repr=False)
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
    aliases: dict[str, str] = field(default_factory=dict)  # an expression -> its column
    # Set while the rows are a file's raw text, still to be trimmed and typed.
    raw_sample: Sample | None = field(default=None, repr=False)

    def column(self, name: str) -> str:
        """The column that a user means, in any case and with stray spaces."""
        found = self.aliases.get(name) or find_name(name, self.columns)
        if found is None:
            raise SourceError(
                f"{self.name} has no column {name!r}. Its columns are {listed(self.columns)}."
            )
        return found

    def fetch(self, template: str, **holes: object) -> list[Any]:
        """Ask about these rows, which the template knows as `grid`."""
        return self.engine.fetch(render(template, grid=self, **holes))

    def through(self, template: str, **holes: object) -> Self:
        """The rows that a template makes of these."""
        rows = render(template, grid=self, **holes)
        return replace(self, rows=rows, columns=described(self.engine, self.name, rows).columns)

    def sample(self, nulls: Sequence[str]) -> Sample:
        sample = self.raw_sample
        if sample is None:
            count = min(SAMPLE_ROWS, max(FEWEST_ROWS, _SAMPLE_CELLS // len(self.columns)))
            found = self.fetch("sources/checks#sample", count=count)
            rows = [[(cell or "").strip() for cell in row] for row in found]
            sample = {column: column_of(rows, n) for n, column in enumerate(self.columns)}
        return {c: ["" if x in nulls else x for x in cells] for c, cells in sample.items()}

    def is_keyed_by(self, column: str) -> bool:
        return bool(self.fetch("sources/lists#is_key", column=column)[0][0])

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=self.notes + notes)

    def as_source(self, tid: Sequence[str], item: str) -> "Source":
        return Source(*(getattr(self, it.name) for it in fields(Grid)), tid=tuple(tid), item=item)


@dataclass(frozen=True, kw_only=True)
class Source(Grid):
    """One row per order line. An empty basket is a row whose item is NULL."""

    tid: tuple[str, ...]
    item: str


def described(engine: Engine, label: str, rows: Sql, *, volatile: bool = True) -> Grid:
    columns = engine.columns(sql("SELECT * FROM {rows} AS source", rows=rows))
    return Grid(engine, label, rows, columns, volatile)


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
