"""DuckDB's dialect. The templates are written in it, so nothing is translated."""

from armine_sql.engines.dialect import Dialect
from armine_sql.templates import Sql, name


class DuckDBDialect(Dialect):
    name = "duckdb"
    clock = "make_timestamp(epoch_us(current_timestamp))"
    resource_advice = "For a script, set them in its client."

    def stored(self, schema: str, table: str) -> Sql:
        # Only a bare name still binds after the file is renamed or attached.
        return name(table)
