-- Replace only what an earlier run made. It listed its objects, and its views name our prefix.
IF to_regclass(quote_ident({{ schema_text }}) || '._armine_objects') IS NOT NULL THEN
    _ours := ARRAY(SELECT kind || ' ' || name FROM {{ schema }}._armine_objects);
END IF;
SELECT format('The %s %s.%s', kind, nspname, relname) || CASE
    WHEN is_ours THEN {{ stale }}
    ELSE {{ foreign }}
END INTO _clash
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace,
LATERAL (SELECT CASE relkind WHEN 'v' THEN 'view' ELSE 'table' END AS kind) AS named,
LATERAL (
    SELECT kind || ' ' || relname = ANY (_ours)
        AND strpos(coalesce(pg_get_viewdef(pg_class.oid), relname), '_armine_') > 0 AS is_ours
) AS judged
WHERE nspname = CAST({{ schema_text }} AS name)
    AND is_ours <> (relname IN ({{ names }}));
IF _clash IS NOT NULL THEN
    RAISE EXCEPTION '%', _clash;
END IF;

IF to_regclass(quote_ident({{ schema_text }}) || '._armine_run') IS NOT NULL THEN
    IF EXISTS (SELECT 1 FROM {{ schema }}._armine_run WHERE format_version > {{ format_version }}) THEN
        RAISE EXCEPTION '%', {{ newer }};
    END IF;
END IF;
