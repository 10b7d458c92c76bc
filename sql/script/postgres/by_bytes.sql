-- Text compares by its bytes, whatever the collation of its column or of the database.
IF (SELECT typcategory FROM pg_type WHERE oid = (SELECT pg_typeof({{ column }}) FROM {{ table }} LIMIT 1)) = 'S' THEN
    ALTER TABLE {{ table }} ALTER {{ column }} TYPE TEXT COLLATE "C";
    ANALYZE {{ table }};
END IF;
