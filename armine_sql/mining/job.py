"""What every step of a run is handed: the engine, the options and a way to report."""

from collections.abc import Callable
from dataclasses import dataclass, field

from armine_sql.engines.base import Engine, Table
from armine_sql.options import MiningOptions
from armine_sql.templates import Hole, Sql, render, sql, variant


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

    def render(self, template: str, /, **holes: Hole) -> Sql:
        """Fill a template that is tuned for DuckDB, or the variant of it that suits the engine."""
        dialect = self.engine.dialect
        if dialect == "duckdb" and not self.engine.executes:
            dialect = "portable"  # the tuned templates need statistics, which a script lacks
        return render(variant(template, dialect), **holes)

    def numbers(self, select: Sql) -> list[int]:
        """The single row of a query for statistics."""
        return [int(number or 0) for number in self.engine.fetch(select)[0]]


def row_count(table: Table) -> Hole:
    """A table's row count: a number where it is known, and in a script a subquery."""
    if table.rows is None:
        return sql("(SELECT count(*) FROM {table})", table=table)
    return table.rows


def counted(number: int | None, noun: str) -> str:
    return f"{number or 0:,} {noun}{'' if number == 1 else 's'}"
