"""What every step of a run is handed: the engine, the options and a way to report."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from armine_sql.engines.base import Engine, Table
from armine_sql.options.mining import MiningOptions
from armine_sql.templates import Hole, Sql, joined, render_for, sql


@dataclass(frozen=True)
class Progress:
    """A stage of a run as it starts, and again with its `outcome` when it ends."""

    stage: str
    outcome: str | None = None


@dataclass
class Job:
    engine: Engine
    options: MiningOptions
    on_progress: Callable[[Progress], None] | None = None
    notes: list[str] = field(default_factory=list)

    def report(self, stage: str, outcome: str | None = None) -> None:
        if self.on_progress:
            self.on_progress(Progress(stage, outcome))

    @property
    def is_tuned(self) -> bool:
        """Whether the templates tuned for DuckDB apply. A script lacks their statistics."""
        return self.engine.dialect == "duckdb" and self.engine.executes

    def render(self, template: str, /, **holes: Hole) -> Sql:
        """Fill a template that is tuned for DuckDB, or the variant of it that suits the engine."""
        dialect = self.engine.dialect
        if dialect == "duckdb" and not self.is_tuned:
            dialect = "portable"
        return render_for(dialect, template, **holes)

    def numbers(self, select: Sql) -> list[int]:
        """The single row of a query for statistics."""
        return [int(number or 0) for number in self.engine.fetch(select)[0]]


def row_count(table: Table) -> Hole:
    """A table's row count: a number where it is known, and in a script a subquery."""
    if table.rows is None:
        return sql("(SELECT count(*) FROM {table})", table=table)
    return table.rows


def total(terms: Iterable[tuple[Hole, int]]) -> Hole:
    """The sum of row counts, each times a factor: a number, unless a script must work it out."""
    known, unknown = 0, []
    for count, factor in terms:
        if isinstance(count, int):
            known += count * factor
        else:
            unknown.append(count if factor == 1 else sql("{n} * {by}", n=count, by=factor))
    return sql("({terms})", terms=joined(" + ", [known, *unknown])) if unknown else known
