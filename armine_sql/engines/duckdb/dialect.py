"""DuckDB's dialect. The templates are written in it, so nothing is translated."""

from armine_sql.engines.dialect import Dialect, closed
from armine_sql.templates import Sql, name


class DuckDBDialect(Dialect):
    name = "duckdb"
    clock = "make_timestamp(epoch_us(current_timestamp))"
    resource_advice = "For a script, set them in its client."

    def native(self, ours: Sql) -> Sql:
        return ours

    def verbatim(self, text: str) -> Sql:
        return Sql(closed(text))

    def create(self, table: Sql, select: Sql) -> list[str]:
        return [f"CREATE TEMP TABLE {table.text} AS\n{select.text}"]

    def stored(self, schema: str, table: str) -> Sql:
        # Only a bare name still binds after the file is renamed or attached.
        return name(table)
