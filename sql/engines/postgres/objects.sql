-- The tables and views of one schema.
SELECT relname, CASE relkind WHEN 'v' THEN 'view' ELSE 'table' END
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition
    AND nspname = CAST({{ schema }} AS name)
