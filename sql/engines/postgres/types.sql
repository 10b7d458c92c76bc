-- The name of each type, where all kinds of text are one and so are all enums.
SELECT
    listed.oid,
    CASE element.typcategory
        WHEN 'S' THEN 'VARCHAR'
        WHEN 'E' THEN 'ENUM'
        ELSE upper(format_type(element.oid, NULL))
    END || CASE listed.typcategory WHEN 'A' THEN '[]' ELSE '' END
FROM pg_type AS listed
JOIN pg_type AS element
    ON element.oid = CASE listed.typcategory WHEN 'A' THEN listed.typelem ELSE listed.oid END
WHERE listed.oid IN ({{ oids }})
