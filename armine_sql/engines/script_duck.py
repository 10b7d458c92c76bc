"""A script for DuckDB: one transaction."""

from armine_sql.engines.base import Publication
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.script import ScriptEngine
from armine_sql.templates import Sql, commas, literal, name, render, sql, subquery


class DuckDBScript(ScriptEngine):
    dialect = Dialect("duckdb")
    clock = "make_timestamp(epoch_us(current_timestamp))"

    def script(self, header: Sql) -> Sql:
        return self._render("script", header=header, body=self._body())

    def __init__(self) -> None:
        super().__init__()
        self._variables: list[str] = []

    def number(self, step: str, select: Sql) -> Sql:
        variable = f"_armine_{step}_{len(self._variables) + 1}"
        self._variables.append(variable)
        self._add([f"SET VARIABLE {variable} = coalesce((\n{select.text}\n), 0)"])
        return sql("getvariable({variable})", variable=literal(variable))

    def stored(self, schema: str, table: str) -> Sql:
        # Only a bare name still binds after the file is renamed or attached.
        return name(table)

    def publish(self, publication: Publication) -> None:
        schema = publication.schema
        for kind, selects in (("TABLE", publication.tables), ("VIEW", publication.views)):
            for key, select in selects.items():
                self._write("replace", kind=Sql(kind), target=name(schema, key), select=select)
        names = [*publication.tables, *publication.views]
        present = render(
            "engines/objects", catalog=sql("current_database()"), schema=literal(schema)
        )
        self._write(
            "complete",
            present=subquery(present),
            names=commas(map(literal, names)),
            expected=len(names),
        )
        self._clear_up()
        self._add([f"RESET VARIABLE {variable}" for variable in self._variables])

    def _create(self, table: Sql, select: Sql) -> list[str]:
        return [f"CREATE TEMP TABLE {table.text} AS\n{select.text}"]
