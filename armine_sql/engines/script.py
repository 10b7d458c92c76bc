"""A builder that runs nothing: it writes each statement down, for a client to run later."""

from abc import abstractmethod
from collections.abc import Iterable

from armine_sql.engines.base import Builder, Table, readings
from armine_sql.engines.publication import RUN, Claim
from armine_sql.errors import ArmineError, SourceError
from armine_sql.templates import Sql, joined, name, render, sql

_HEADING_WIDTH = 80


class Script(Builder):
    """Each dialect's script.sql has the blocks `script`, `claim` and `refuse`, among others."""

    def __init__(self) -> None:
        super().__init__()
        self._statements: list[Sql] = []
        self._stage: str | None = None
        self._dropped: set[str] = set()  # no name is used twice, so that a reader can follow

    @abstractmethod
    def script(self, header: Sql) -> Sql:
        """All that was written down, with what must come before and after it."""

    def heading(self, stage: str) -> None:
        if stage != self._stage:
            self._stage = stage
            self._statements.append(Sql(f"-- ==== {stage} ".ljust(_HEADING_WIDTH, "=")))

    def append(self, table: Table, select: Sql) -> Table:
        self._add(self.dialect.insert(table, select))
        return table

    def drop(self, *tables: Table) -> None:
        kept = [table for table in tables if table.text not in self._dropped]
        self._dropped.update(table.text for table in kept)
        self._add(f"DROP TABLE {self.dialect.native(table).text}" for table in kept)

    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        why = self.dialect.text(str(error))
        self._write("refuse", condition=self.dialect.native(condition), why=why)

    def number(self, step: str, select: Sql) -> Sql:
        return sql("coalesce((\n{select}\n), 0)", select=select)

    def now(self) -> Sql:
        return self.verbatim(self.dialect.clock)

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        holes = {"table": table, "column": column, "kind": self.dialect.about(column, "kind")}
        self.refuse_if(
            render("engines/checks#is_kind", kinds=["nested"], **holes),
            SourceError(f"The {what}s are lists or records. Unnest them in --query."),
        )
        self.refuse_if(
            render("engines/checks#misordered", kinds=["text"] + ["enum"] * (not enums), **holes),
            SourceError(
                f"The {what}s have a collation or an enum type that does not compare them by "
                f"their bytes. Cast them to plain text in --query: {self.dialect.plain_text}."
            ),
        )

    def find_table(self, table: str) -> Sql:
        *_, parts = readings(table)
        return name(*parts)

    def claim(self, claim: Claim) -> dict[str, str]:
        """A script cannot tell what it will replace, and so refuses to leave anything outdated."""
        dialect = self.dialect
        holes = {"schema": dialect.native(name(claim.schema)), "claim": claim}
        present = dialect.embedded("script#present", **holes)
        is_listed = dialect.embedded("script#is_listed", **holes)
        self._write(
            "claim",
            judged=dialect.native(claim.judged(present, is_listed)),
            is_newer=dialect.native(claim.is_newer(name(claim.schema, RUN))),
            **holes,
        )
        return {}

    def _create(self, table: Sql, select: Sql) -> None:
        self._add(self.dialect.create(table, select))

    def _body(self) -> Sql:
        return joined("\n\n", self._statements)

    def _clear_up(self) -> None:
        self.heading("Clearing up")
        self.drop(*self._work.values())

    def _add(self, statements: Iterable[str]) -> None:
        if text := "\n".join(f"{one};" for one in statements):
            self._statements.append(Sql(text))

    def _write(self, block: str, /, **holes: object) -> None:
        self._statements.append(self.dialect.render(f"script#{block}", **holes))
