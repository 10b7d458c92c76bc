"""A builder that runs nothing: it writes each statement down, for a client to run later."""

from armine_sql.engines.base import Builder, Table, readings
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.publication import Claim, Publication
from armine_sql.errors import ArmineError, SourceError
from armine_sql.templates import Sql, joined, name, render, sql

_HEADING_WIDTH = 80


class Script(Builder):
    """What differs between engines is in the blocks of each dialect's script.sql."""

    def __init__(self, dialect: Dialect) -> None:
        super().__init__()
        self.dialect = dialect
        self._statements: list[Sql] = []
        self._stage: str | None = None
        self._dropped: set[str] = set()  # no name is used twice, so that a reader can follow

    def script(self, header: Sql, **holes: object) -> Sql:
        """All that was written down, with what must come before and after it."""
        body = joined("\n\n", filter(None, self._statements))
        return self.dialect.render("script#script", header=header, body=body, **holes)

    def heading(self, stage: str) -> None:
        if stage != self._stage:
            self._stage = stage
            self._statements.append(Sql(f"-- ==== {stage} ".ljust(_HEADING_WIDTH, "=")))

    def append(self, table: Table, select: Sql) -> Table:
        self._add(self.dialect.store("insert", table, select))
        return table

    def drop(self, *tables: Table) -> None:
        kept = [table for table in tables if table.text not in self._dropped]
        self._dropped.update(table.text for table in kept)
        if kept:
            self._add(self.dialect.render("catalog#drop", tables=kept))

    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        why = self.dialect.text(error.args[0])  # with flags, whoever writes the script
        self._write("refuse", condition=self.dialect.native(condition), why=why)

    def number(self, step: str, select: Sql) -> Sql:
        return sql("coalesce((\n{select}\n), 0)", select=select)

    def now(self) -> Sql:
        return self.verbatim(self.dialect.clock)

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        self._write("by_bytes", table=table, column=column)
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
        self._write("claim", claim=claim, schema=self.dialect.native(name(claim.schema)))
        return {}

    def publish(self, publication: Publication) -> None:
        self._write("publish", publication=publication)
        self.heading("Clearing up")
        self.drop(*self._work.values())

    def _create(self, table: Sql, select: Sql) -> None:
        self._add(self.dialect.store("create", table, select))

    def _add(self, statement: Sql) -> None:
        self._statements.append(sql("{statement};", statement=statement))

    def _write(self, block: str, /, **holes: object) -> None:
        self._statements.append(self.dialect.render(f"script#{block}", **holes))
