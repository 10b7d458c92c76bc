-- A check is a query that raises an error or finds no row. The variable only keeps it quiet.
SET VARIABLE _armine_check = (
SELECT error('A database and the schema are both called ' || database_name
    || ', which makes names ambiguous. Write the script with another --into.')
FROM duckdb_databases()
WHERE lower(database_name) = lower({{ schema_text }})
);

-- Replace only what an earlier run made. It listed its objects, and its views name our prefix.
CREATE SCHEMA IF NOT EXISTS {{ schema }};
CREATE TABLE IF NOT EXISTS {{ schema }}._armine_objects (name VARCHAR, kind VARCHAR);
SET VARIABLE _armine_check = (
SELECT error('The ' || kind || ' ' || {{ schema_text }} || '.' || name || CASE
    WHEN is_ours THEN {{ stale }}
    ELSE {{ foreign }}
END)
FROM (
    SELECT
        name, kind,
        made.name IS NOT NULL AND contains(definition, '_armine_') AS is_ours,
        lower(name) IN ({{ names }}) AS is_wanted
    FROM (
        SELECT database_name, schema_name, table_name, 'table', table_name FROM duckdb_tables()
        UNION ALL
        SELECT database_name, schema_name, view_name, 'view', sql FROM duckdb_views()
    ) AS present (database_name, schema_name, name, kind, definition)
    LEFT JOIN {{ schema }}._armine_objects AS made USING (name, kind)
    WHERE database_name = current_database() AND lower(schema_name) = lower({{ schema_text }})
) AS judged
WHERE is_ours <> is_wanted AND name <> '_armine_objects'
);

CREATE TABLE IF NOT EXISTS {{ schema }}._armine_run (format_version INTEGER);
SET VARIABLE _armine_check = (
SELECT error({{ newer }})
FROM {{ schema }}._armine_run
WHERE format_version > {{ format_version }}
);
