"""What every step of a run is handed: the engine, the options and a way to report."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from time import perf_counter

from armine_sql.engines.base import Builder, Table
from armine_sql.options.mining import MiningOptions
from armine_sql.templates import Hole, Sql, joined, sql


@dataclass(frozen=True)
class Progress:
    """A stage of a run as it starts, and again with its `outcome` when it ends."""

    stage: str
    outcome: str | None = None


@dataclass
class Job:
    engine: Builder
    options: MiningOptions
    on_progress: Callable[[Progress], None] | None = None
    notes: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)  # of each stage that has ended
    tables: list[Table] = field(default_factory=list)  # that are built and not yet dropped
    _began: float = field(default_factory=perf_counter)
    _stage_began: float = 0

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._began

    def start(self, stage: str) -> None:
        self._stage_began = self.elapsed
        self._tell(Progress(stage))

    def finish(self, stage: str, outcome: str) -> None:
        self.seconds[stage] = self.elapsed - self._stage_began
        self._tell(Progress(stage, outcome))

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template of sql/mining. Each may ask if the run is `segmented` or `condensed`."""
        kind = {"segmented": bool(self.options.by), "condensed": self.options.condensed}
        return self.engine.render(f"mining/{template}", **kind, **holes)

    def build(self, step: str, selects: Sql | Iterable[Sql]) -> Table:
        """Store one SELECT, or several: each then runs before the next is asked for."""
        rest = iter([selects] if isinstance(selects, Sql) else selects)
        table = self.engine.build(step, next(rest))
        self.tables.append(table)
        for select in rest:
            table = self.engine.append(table, select)
        return table

    def drop(self, tables: Collection[Sql]) -> None:
        """Free those of these relations that are work tables."""
        names = {table.text for table in tables}
        self.engine.drop(*(table for table in self.tables if table.text in names))
        self.tables = [table for table in self.tables if table.text not in names]

    def numbers(self, select: Sql) -> list[int] | None:
        """The single row of a query for statistics. A script has none."""
        rows = self.engine.peek(select)
        return None if rows is None else [int(number or 0) for number in rows[0]]

    def _tell(self, progress: Progress) -> None:
        if self.on_progress:
            self.on_progress(progress)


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
