-- The tables and views of one schema.
SELECT table_name, 'table' FROM duckdb_tables()
WHERE database_name = {{ catalog }} AND lower(schema_name) = lower({{ schema }})
UNION ALL
SELECT view_name, 'view' FROM duckdb_views()
WHERE database_name = {{ catalog }} AND lower(schema_name) = lower({{ schema }}) AND NOT internal
