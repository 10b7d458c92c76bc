"""compare(): what changed between two runs or two segments."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeGuard

from armine_sql.analysis import compare as comparing
from armine_sql.analysis.answers import as_typed, segment_ids
from armine_sql.analysis.compare import Sides
from armine_sql.api.databases import open_to_read
from armine_sql.engines.base import Engine
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import OptionError, ResultError
from armine_sql.export.rows import Rows
from armine_sql.export.staging import in_memory
from armine_sql.options.mining import DEFAULT_SCHEMA
from armine_sql.options.questions import Comparing
from armine_sql.plurals import counted
from armine_sql.sources.source import listed
from armine_sql.store.stored import Stored
from armine_sql.templates import render

CHANGES = ("appeared", "vanished", "rose", "fell", "same", "unknown")


@dataclass(frozen=True, repr=False)
class Comparison:
    """`rules` has the rows that were asked for. The counts are of all rules, by their change."""

    names: tuple[str, str]
    baskets: tuple[int, int]
    by: str | None  # set where two runs were compared segment by segment
    measure: str
    counts: dict[str, int]
    significant: dict[str, int]
    notes: tuple[str, ...]
    rules: Rows
    assumption: str
    against_rest: bool

    @property
    def summary(self) -> list[str]:
        """What is beyond chance comes first."""
        a, b = (f"{self.names[n]} ({counted(self.baskets[n], 'basket')})" for n in (0, 1))
        if self.by and self.against_rest:
            a, b = self.names
        total, real = sum(self.counts.values()), sum(self.significant.values())
        return [
            f"From {a} to {b}. Changed by more than chance: {real:,}{_kinds(self.significant)}.",
            f"With those that chance could explain: {counted(total, 'rule')}{_kinds(self.counts)}.",
            self.assumption,
        ]

    def __repr__(self) -> str:
        return "\n".join([*self.notes, *self.summary])


def _kinds(counts: dict[str, int]) -> str:
    kinds = ", ".join(f"{count:,} {change}" for change, count in counts.items() if count)
    return f", of which {kinds}" if kinds else ""


def compare(
    con: object,
    a: object = None,
    b: object = None,
    *,
    memory_limit: str | None = None,
    threads: int | None = None,
    **options: Any,
) -> Comparison:
    """What changed from `a` to `b`: two schemas of results, or two segments of the run `into`.

    `other` is the DuckDB file that holds `b`. `compare("may.duckdb", "june.duckdb")` compares the
    run `into` of two files. `measure` is what to test, "support" or "confidence". `significant`,
    `where` and `limit` choose among the rows, which come with the surest change first.
    With `rest`, the segment `a`, or else each segment, is set against all the others.
    """
    asked = Comparing(**options)
    into, other = asked.into, asked.other
    with contextlib.ExitStack() as opened:
        engine = opened.enter_context(contextlib.closing(open_to_read(con, memory_limit, threads)))
        if asked.rest:
            if b is not None or other is not None:
                raise OptionError("--rest takes one segment or none. Leave out B and --other.")
            stored = _run(engine, into or DEFAULT_SCHEMA, None, None, opened)
            return _comparison(Sides.of_rest(stored, None if a is None else as_typed(a)), asked)
        if a is None and b is None:
            raise OptionError("Name two schemas or two segments to compare, or give --rest.")
        if b is None and other is not None:
            b = a
        elif b is None:
            a, b, other = into or DEFAULT_SCHEMA, into or DEFAULT_SCHEMA, as_typed(a)
        names = [as_typed(a), as_typed(b)]
        if other is None and _are_segments(engine, names, into):
            sides = Sides.of_segments(Stored(engine, into or DEFAULT_SCHEMA), *names)
        else:
            first = _run(engine, names[0], into, None, opened)
            second = _run(engine, names[1], into, other, opened)
            if other is not None and names[0] == names[1]:
                names = [str(con) if _is_file(con) else names[0], str(other)]
            sides = Sides.of_runs(names[0], first, names[1], second)
        return _comparison(sides, asked)


def _comparison(sides: Sides, asked: Comparing) -> Comparison:
    memory, changes = in_memory(sides.a.stored.engine, comparing.compare(sides, asked.measure))
    tally = memory.fetch(render("analysis/compare#tally", changes=changes))
    found = sorted(tally, key=lambda row: CHANGES.index(row[0]))
    where = asked.where and memory.verbatim(asked.where)
    chosen = render("analysis/compare#chosen", changes=changes, asked=asked, where=where)
    rules = Rows(memory, chosen, where=asked.where)
    rules.head(0)  # so that a faulty condition is refused now
    return Comparison(
        (sides.a.name, sides.b.name),
        (sides.a.baskets, sides.b.baskets),
        sides.by,
        asked.measure,
        {change: count for change, count, _ in found},
        {change: count for change, _, count in found},
        sides.notes,
        rules,
        sides.assumption,
        sides.against_rest,
    )


def _is_file(place: object) -> TypeGuard[str | os.PathLike[str]]:
    if not isinstance(place, str | os.PathLike):
        return False
    return os.path.isfile(place) and is_database(Path(place))  # noqa: PTH113 (a long name raises)


def _are_segments(engine: Engine, names: list[str], into: str | None) -> bool:
    """Names that could be either are runs, unless `into` says whose segments they are."""
    stored = Stored(engine, into or DEFAULT_SCHEMA)
    are_runs = [Stored(engine, text).exists() or _is_file(text) for text in names]
    known = segment_ids(stored) if stored.exists() and stored.layout.by else {}
    if all(text in known for text in names) and (into or not all(are_runs)):
        stored.check()
        return True
    if all(are_runs):
        return False
    if not known:
        raise ResultError(
            f"There are no results in the schema {names[are_runs.index(False)]}. Name two schemas "
            "that `run --into` made, or two segments of a run with --by (and its schema in --into)."
        )
    stranger = next(text for text in names if text not in known)
    raise OptionError(
        f"There is no {stored.layout.by} {stranger!r}. Name two schemas, or two of {listed(known)}."
    )


def _run(
    engine: Engine, text: str, into: str | None, file: object, opened: contextlib.ExitStack
) -> Stored:
    """The run in a schema of this database or of `file`. A file's own name means its run `into`."""
    if file is None and not Stored(engine, text).exists() and _is_file(text):
        file, text = text, into or DEFAULT_SCHEMA
    if file is not None:
        if not isinstance(engine, DuckDBEngine):
            raise OptionError("On a server, both runs are schemas of one database. Name the two.")
        if not _is_file(file):
            raise OptionError(
                f"{file} is not a DuckDB file. Compare two schemas or two segments (DB A B), "
                "or two files that `run --save` made (DB FILE)."
            )
        engine = opened.enter_context(contextlib.closing(DuckDBEngine(engine.connection)))
        engine.attach(Path(file), read_only=True)
    stored = Stored(engine, text)
    stored.check()
    return stored
