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
    models oid[];
    options text;
    -- Policies name tables, so they are put into words before any table is renamed.
    policies text[] := ARRAY(
        SELECT format('DROP POLICY IF EXISTS %1$I ON %2$s.%3$I; CREATE POLICY %1$I ON %2$s.%3$I AS %4$s FOR %5$s TO %6$s',
            policyname, place, tablename, permissive, cmd,
            (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) AS role))
            || coalesce(' USING (' || qual || ')', '') || coalesce(' WITH CHECK (' || with_check || ')', '')
        FROM pg_policies
        WHERE quote_ident(schemaname) = place AND tablename IN ({{ publication.tables | map("literal") | commas }})
    );
    is_reshaped boolean := FALSE;
BEGIN
    {{ use("engines/postgres/catalog#missing_schema", schema=publication.schema) }};
    FOR made IN SELECT * FROM (VALUES
{% for kind, key, select in publication.objects %}
({{ key | literal }}, '{{ kind }}', {{ dialect.dollar_quoted(dialect.native(select).text, "select") }}){% if not loop.last %},{% endif +%}
{% endfor %}
    ) AS objects (name, kind, query) LOOP
        target := place || '.' || quote_ident(made.name);
        old := to_regclass(target);
        -- Who may see what follows the object that is replaced, or else the others of its kind.
        models := ARRAY(
            SELECT oid FROM pg_class
            WHERE oid = old OR old IS NULL AND relnamespace = place::regnamespace AND relname = ANY (CASE made.kind
                WHEN 'TABLE' THEN ARRAY[{{ publication.tables | map("literal") | commas }}]
                ELSE ARRAY[{{ publication.views | map("literal") | commas }}] END)
        );
        -- Where the models differ, an option that is on wins.
        SELECT 'WITH (' || string_agg(format('%I = %L', option_name, option_value), ', ') || ')' INTO options
        FROM (
            SELECT DISTINCT ON (option_name) option_name, option_value
            FROM pg_class, pg_options_to_table(reloptions)
            WHERE oid = ANY (models)
            ORDER BY option_name, option_value ~* '^(t|y|on|1)' DESC
        ) AS chosen;
        EXECUTE format('CREATE %s %s %s AS %s', made.kind, draft, options, made.query)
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
                    EXECUTE format('CREATE OR REPLACE VIEW %s %s AS %s', target, options, made.query);
                    unchanged := TRUE;
                EXCEPTION WHEN invalid_table_definition THEN
                    NULL; -- It loses a column, or one changes type, so it must be made anew.
                END;
            END IF;
        END IF;

        IF unchanged THEN
            EXECUTE format('DROP %s %s', made.kind, draft);
        ELSE
            FOR change IN
                SELECT pg_describe_object(classid, objid, 0) FROM pg_depend
                WHERE refclassid = 'pg_class'::regclass AND refobjid = old AND {{ use("engines/postgres/catalog#is_attached") }}
            LOOP
                RAISE EXCEPTION 'This run changes the columns of %, which would drop the %. Drop that yourself '
                    'and add it again afterwards, or choose another schema with --into. The earlier results '
                    'are unchanged.', target, change;
            END LOOP;
            {{ use("engines/postgres/publish#inherit") }}
            IF old IS NOT NULL AND made.kind = 'VIEW' THEN
                EXECUTE format('DROP VIEW %s', target);
            ELSIF old IS NOT NULL THEN
                is_reshaped := TRUE;
                retired := retired || (made.name || '_retired');
                EXECUTE format('ALTER TABLE %s RENAME TO %I', target, made.name || '_retired');
            END IF;
            EXECUTE format('ALTER %s %s RENAME TO %I', made.kind, draft, made.name);
        END IF;

        IF made.kind = 'TABLE' THEN
            -- A table that is published for replication refuses a DELETE unless it has an identity.
            IF (SELECT relreplident = 'd' FROM pg_class WHERE oid = target::regclass) AND (NOT unchanged OR EXISTS (
                SELECT 1 FROM pg_publication_tables WHERE quote_ident(schemaname) = place AND tablename = made.name
            )) THEN
                EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', target);
            END IF;
            EXECUTE format('DELETE FROM %s', target);
            EXECUTE format('INSERT INTO %s %s', target, made.query);
            EXECUTE format('ANALYZE %s', target);
        END IF;
    END LOOP;

    IF is_reshaped THEN
        FOREACH change IN ARRAY policies LOOP
            BEGIN
                EXECUTE change;
            EXCEPTION WHEN syntax_error_or_access_rule_violation OR data_exception THEN
                RAISE EXCEPTION 'The row policy % does not fit this run''s columns: %. Change it, or choose '
                    'another schema with --into. The earlier results are unchanged.',
                    substring(change, 'EXISTS (.*?); CREATE POLICY'), SQLERRM;
            END;
        END LOOP;
    END IF;
    FOREACH outdated IN ARRAY outdated_views LOOP
        EXECUTE format('DROP VIEW IF EXISTS %s.%I', place, outdated);
    END LOOP;
    IF retired <> '{}' THEN  -- together, since a policy on one may name another
        EXECUTE 'DROP TABLE IF EXISTS ' || (SELECT string_agg(format('%s.%I', place, one), ', ') FROM unnest(retired) AS one);
    END IF;
    -- By these, the next run tells a view that someone has redefined since.
    target := place || '._armine_objects';
    EXECUTE format('COMMENT ON TABLE %s IS %L', target, concat_ws(' ',
        {{ use("engines/postgres/catalog#prints_heading", register=sql("target::regclass::oid")) }},
        (
            SELECT string_agg({{ use("engines/postgres/catalog#fingerprint", view=sql("pg_class.oid")) }}, ' ')
            FROM pg_class
            WHERE relnamespace = place::regnamespace AND relname = ANY (ARRAY[{{ publication.views | map("literal") | commas }}]::text[])
        )
    ));
END
{% endblock %}

{% block inherit %}
-- The draft gets its models' owner and row security, the grants that they all have, and no others.
            FOR change IN
                SELECT format('ALTER %s %s OWNER TO %s', made.kind, draft, min(relowner)::regrole)
                    || CASE WHEN bool_or(relrowsecurity) THEN ', ENABLE ROW LEVEL SECURITY' ELSE '' END
                    || CASE WHEN bool_or(relforcerowsecurity) THEN ', FORCE ROW LEVEL SECURITY' ELSE '' END
                FROM pg_class WHERE oid = ANY (models) HAVING count(*) > 0
            LOOP
                EXECUTE change;
            END LOOP;
            FOR change IN
                SELECT CASE WHEN is_draft THEN format('REVOKE ALL ON %s FROM %s', draft, role)
                    ELSE format('GRANT %s %s ON %s TO %s %s', privilege_type, only_column, draft,
                        role, CASE WHEN bool_and(is_grantable) THEN 'WITH GRANT OPTION' END) END
                FROM (
                    SELECT oid, relowner, NULL, relacl FROM pg_class
                    WHERE oid = ANY (models) OR oid = draft::regclass AND models <> '{}'
                    UNION ALL
                    SELECT old, 0, format('(%I)', attname), was.attacl
                    FROM pg_attribute AS was JOIN pg_attribute AS stays USING (attname)
                    WHERE was.attrelid = old AND stays.attrelid = draft::regclass
                ) AS rights (relation, owner, only_column, acl), aclexplode(acl),
                    coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC') AS role,
                    CAST(relation = draft::regclass AS boolean) AS is_draft
                WHERE grantee <> owner OR only_column IS NOT NULL
                GROUP BY is_draft, role, privilege_type, only_column
                HAVING is_draft OR count(DISTINCT relation) = cardinality(models)
                ORDER BY is_draft DESC
            LOOP
                EXECUTE change;
            END LOOP;
{% endblock %}
