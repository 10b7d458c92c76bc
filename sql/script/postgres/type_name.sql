(SELECT CASE typcategory WHEN 'A' THEN 'array' WHEN 'C' THEN 'struct' WHEN 'E' THEN 'enum' END
FROM pg_type WHERE oid = pg_typeof({{ column }}))
