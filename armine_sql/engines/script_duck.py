"""A script for DuckDB: one transaction."""

from armine_sql.engines.base import Publication
from armine_sql.engines.script import ScriptEngine
from armine_sql.templates import Sql, commas, literal, name, render, sql, subquery


class DuckDBScript(ScriptEngine):
    dialect = "duckdb"
    clock = "make_timestamp(epoch_us(current_timestamp))"

    def script(self, header: Sql) -> Sql:
        return self._render("script", header=header, body=self._body())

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

    def _create(self, table: Sql, select: Sql) -> list[str]:
        return [f"CREATE TEMP TABLE {table.text} AS\n{select.text}"]
