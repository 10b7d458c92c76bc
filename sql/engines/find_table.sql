-- The table or view that a name means, found without the error that querying it would raise.
SELECT database_name, schema_name, table_name
FROM (
    SELECT database_name, schema_name, table_name FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
), (SELECT lower({{ catalog }}) AS in_catalog, lower({{ schema }}) AS in_schema)
WHERE database_name <> 'system'  -- whose views take long to list
    AND lower(table_name) = lower({{ table }})
    AND CASE
        WHEN in_schema IS NULL THEN in_search_path(database_name, schema_name)
        WHEN in_catalog IS NULL THEN
            lower(schema_name) = in_schema AND database_name = current_database()
            OR lower(database_name) = in_schema AND schema_name = 'main'
        ELSE lower(database_name) = in_catalog AND lower(schema_name) = in_schema
    END
ORDER BY database_name = 'temp' DESC, schema_name = current_schema() DESC
LIMIT 1
