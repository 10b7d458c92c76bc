"""The DuckDB engine."""

from armine_sql.engines.duck import DuckDBEngine

__all__ = ["DuckDBEngine"]
