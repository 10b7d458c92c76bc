-- Replace only what an earlier run listed as its own. SQL cannot read Spark's catalog, so the
-- way to learn whether a name is taken is to use it.
BEGIN
    DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
    SET (_ours, _before) = (SELECT collect_list(name), max(generation) FROM {{ schema }}._armine_objects);
    IF EXISTS (SELECT 1 FROM {{ schema }}._armine_run WHERE format_version > {{ format_version }}) THEN
        SET _failure = {{ newer }};
    END IF;
END;
FOR doubtful AS
    SELECT name
    FROM (SELECT array({{ names }}) AS wanted) AS planned
    LATERAL VIEW explode(array_union(wanted, _ours)) AS name
    WHERE array_contains(_ours, name) <> array_contains(wanted, name) AND _failure IS NULL
DO
    BEGIN
        DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
        REFRESH TABLE IDENTIFIER({{ schema_text }} || '.' || doubtful.name);
        SET _failure = 'The table or view ' || {{ schema_text }} || '.' || doubtful.name || CASE
            WHEN array_contains(_ours, doubtful.name) THEN {{ stale }}
            ELSE {{ foreign }}
        END;
    END;
END FOR;
IF _failure IS NOT NULL THEN
    LEAVE mining;
END IF;
