"""The former home of the DuckDB engine."""

from armine_sql.engines.duckdb.engine import DuckDBEngine

__all__ = ["DuckDBEngine"]
