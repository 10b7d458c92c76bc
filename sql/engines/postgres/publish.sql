{% block statement %}
DO {{ dialect.dollar_quoted(use("engines/postgres/publish#body"), "publish") }}
{% endblock %}

{% block body %}
-- Publish, in PostgreSQL's own dialect. A table that keeps its columns is refilled, and a view that
-- keeps its definition is left alone, so a routine run neither blocks readers nor waits for them.
DECLARE
    place text := quote_ident({{ dialect.text(publication.schema) }});
    draft text := place || '._armine_draft';
    made record;
    target text;
    old regclass;
    change text;
    outdated text;
    retired text[] := ARRAY[{{ publication.outdated("table") | map("literal") | commas }}]::text[];
    outdated_views text[] := ARRAY[{{ publication.outdated("view") | map("literal") | commas }}]::text[];
    columns_of text := 'SELECT array_agg((attname, atttypid, atttypmod, attcollation)::text '
        'ORDER BY attnum) FROM pg_attribute WHERE attrelid = %s AND attnum > 0';
    unchanged boolean;
BEGIN
    {{ use("engines/postgres/catalog#missing_schema", schema=publication.schema) }};
    FOR made IN SELECT * FROM (VALUES
{% for kind, key, select in publication.objects %}
({{ key | literal }}, '{{ kind }}', {{ dialect.dollar_quoted(dialect.native(select).text, "select") }}){% if not loop.last %},{% endif +%}
{% endfor %}
    ) AS objects (name, kind, query) LOOP
        target := place || '.' || quote_ident(made.name);
        old := to_regclass(target);
        EXECUTE format('CREATE %s %s AS %s', made.kind, draft, made.query)
            || CASE made.kind WHEN 'TABLE' THEN ' WITH NO DATA' ELSE '' END;

        IF old IS NULL THEN
            unchanged := FALSE;
        ELSIF made.kind = 'TABLE' THEN
            EXECUTE format('SELECT (%s) = (%s)',
                format(columns_of, old::oid), format(columns_of, draft::regclass::oid)) INTO unchanged;
        ELSE
            unchanged := pg_get_viewdef(old) = pg_get_viewdef(draft::regclass);
        END IF;

        IF old IS NOT NULL AND NOT unchanged THEN
            -- Readers lock a view before its tables. Doing the same avoids a deadlock, and this
            -- statement, which changes nothing, is the way to lock a view alone.
            FOREACH change IN ARRAY ARRAY[{{ publication.views | sort | map("literal") | commas }}] || outdated_views LOOP
                EXECUTE format('ALTER VIEW IF EXISTS %s.%I SET SCHEMA %1$s', place, change);
            END LOOP;
            IF made.kind = 'VIEW' THEN
                BEGIN
                    EXECUTE format('CREATE OR REPLACE VIEW %s AS %s', target, made.query);
                    unchanged := TRUE;
                EXCEPTION WHEN invalid_table_definition THEN
                    NULL; -- It loses a column, or one changes type, so it must be made anew.
                END;
            END IF;
        END IF;

        IF unchanged THEN
            EXECUTE format('DROP %s %s', made.kind, draft);
        ELSE
            IF old IS NOT NULL THEN
                -- The draft takes over the old object's owner and grants, and has no others.
                EXECUTE format('ALTER %s %s OWNER TO %s', made.kind, draft,
                    (SELECT relowner::regrole FROM pg_class WHERE oid = old));
                FOR change IN
                    SELECT CASE WHEN rights.relation = old
                        THEN format('GRANT %s %s ON %s TO %s %s', privilege_type, only_column, draft,
                            role, CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
                        ELSE format('REVOKE ALL ON %s FROM %s', draft, role) END
                    FROM (
                        SELECT oid, relowner, NULL, relacl FROM pg_class
                        WHERE oid IN (old, draft::regclass)
                        UNION ALL
                        SELECT old, 0, format('(%I)', attname), was.attacl
                        FROM pg_attribute AS was JOIN pg_attribute AS stays USING (attname)
                        WHERE was.attrelid = old AND stays.attrelid = draft::regclass
                    ) AS rights (relation, owner, only_column, acl), aclexplode(acl),
                        coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC') AS role
                    WHERE grantee <> owner OR only_column IS NOT NULL
                    ORDER BY rights.relation = old
                LOOP
                    EXECUTE change;
                END LOOP;
                IF made.kind = 'VIEW' THEN
                    EXECUTE format('DROP VIEW %s', target);
                ELSE
                    retired := retired || (made.name || '_retired');
                    EXECUTE format('ALTER TABLE %s RENAME TO %I', target, made.name || '_retired');
                END IF;
            END IF;
            EXECUTE format('ALTER %s %s RENAME TO %I', made.kind, draft, made.name);
        END IF;

        IF made.kind = 'TABLE' THEN
            EXECUTE format('DELETE FROM %s', target);
            EXECUTE format('INSERT INTO %s %s', target, made.query);
            EXECUTE format('ANALYZE %s', target);
        END IF;
    END LOOP;

    FOREACH outdated IN ARRAY outdated_views LOOP
        EXECUTE format('DROP VIEW IF EXISTS %s.%I', place, outdated);
    END LOOP;
    FOREACH outdated IN ARRAY retired LOOP
        EXECUTE format('DROP TABLE IF EXISTS %s.%I', place, outdated);
    END LOOP;
END
{% endblock %}
