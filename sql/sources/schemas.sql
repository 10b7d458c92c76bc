-- The current schema, and all that its database has.
SELECT current_schema(), list(schema_name)
FROM duckdb_schemas()
WHERE database_name = current_database()
