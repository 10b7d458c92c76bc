-- The table or view that a name means: spelled exactly if there is one, else in any case.
SELECT nspname, relname
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm')
    AND lower(relname) = lower({{ table }})
    AND coalesce(lower(nspname) = lower({{ schema }}), pg_table_is_visible(pg_class.oid))
ORDER BY relname = {{ table }} DESC, nspname = {{ schema }} DESC, relname DESC
LIMIT 1
