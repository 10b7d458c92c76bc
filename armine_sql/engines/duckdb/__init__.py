"""DuckDB, whose SQL the templates are written in."""
