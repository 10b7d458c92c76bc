{% block find_table %}
-- The table or view that a name means: spelled exactly if there is one, else in any case.
SELECT nspname, relname
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm')
    AND coalesce(lower({{ dialect.text(catalog) }}) = lower(current_database()), TRUE)
    AND lower(relname) = lower({{ dialect.text(table) }})
    AND coalesce(lower(nspname) = lower({{ dialect.text(schema) }}), pg_table_is_visible(pg_class.oid))
ORDER BY relname = {{ dialect.text(table) }} DESC, nspname = {{ dialect.text(schema) }} DESC, relname DESC
LIMIT 1
{% endblock %}

{# The tables and views of one schema. #}
{% block objects %}
SELECT
    CAST(relname AS text) AS name,
    CASE relkind WHEN 'v' THEN 'view' ELSE 'table' END AS kind
    {%- if defined %},
    CASE WHEN {{ use("engines/postgres/catalog#is_redefined") }}
        THEN '' ELSE coalesce(pg_get_viewdef(pg_class.oid), relname)
    END AS definition{% endif +%}
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition
    AND nspname = CAST({{ dialect.text(schema) if schema else sql("current_schema()") }} AS text)
{% endblock %}

{# The register's comment has a fingerprint of each view, as it was published. A restore or an
   upgrade parses the views anew, and then the heading of the comment no longer matches. #}
{% block prints_heading %}
format('Views of armine-sql in %s on PostgreSQL %s:', {{ register }}, CAST(current_setting('server_version_num') AS integer) / 10000)
{% endblock %}

{% block fingerprint %}
(SELECT md5(CAST(ev_action AS text)) FROM pg_rewrite WHERE ev_class = {{ view }} AND rulename = '_RETURN')
{% endblock %}

{% block is_redefined %}
relkind = 'v' AND EXISTS (
        SELECT 1 FROM pg_class AS register, obj_description(register.oid, 'pg_class') AS prints
        WHERE register.relnamespace = pg_class.relnamespace AND register.relname = '_armine_objects'
            AND starts_with(prints, {{ use("engines/postgres/catalog#prints_heading", register=sql("register.oid")) }})
            AND strpos(prints, {{ use("engines/postgres/catalog#fingerprint", view=sql("pg_class.oid")) }}) = 0
    )
{%- endblock %}

{% block take_turn %}
-- Wait for any other run into this schema, and keep later ones waiting until we commit.
SELECT pg_advisory_xact_lock(hashtext('armine-sql'), hashtext({{ dialect.text(schema) }}))
{% endblock %}

{% block rights %}
-- Why this session could not publish in the schema, and whether it may make temporary tables.
SELECT
    CASE
        WHEN CAST(wanted AS name) <> wanted
        THEN 'PostgreSQL would cut the name ' || wanted || ' short. Give --into at most '
            || current_setting('max_identifier_length') || ' bytes.'
        WHEN starts_with(wanted, 'pg_')
        THEN 'PostgreSQL keeps names that start with pg_ for itself. Choose another schema with --into.'
        WHEN CAST(current_setting('transaction_read_only') AS boolean)
        THEN 'This connection is read-only. Connect to the primary, as a role that may write.'
        WHEN NOT coalesce(
            has_schema_privilege(place, 'CREATE') AND has_schema_privilege(place, 'USAGE'),
            has_database_privilege(current_database(), 'CREATE')
        )
        THEN 'This role may not create the schema ' || wanted || ', or tables in it. '
            'Ask for a GRANT CREATE and USAGE, or choose another schema with --into.'
        WHEN EXISTS (
            SELECT 1 FROM pg_class
            WHERE relnamespace = place AND starts_with(relname, '_armine_') AND NOT pg_has_role(relowner, 'USAGE')
        )
        THEN 'The results in ' || wanted || ' belong to another role. Choose another schema with --into.'
        WHEN EXISTS (
            SELECT 1 FROM pg_class
            WHERE relnamespace = place AND starts_with(relname, '_armine_') AND relforcerowsecurity AND row_security_active(oid)
        )
        THEN 'Row security is forced on the results in ' || wanted || ', so a run could not replace all their rows. '
            'Set NO FORCE ROW LEVEL SECURITY on the tables, and security_invoker on the views.'
        WHEN foreign_key IS NOT NULL
        THEN 'The foreign key ' || foreign_key || ' points at the results in ' || wanted
            || ', whose rows each run replaces. Drop it, or choose another schema with --into.'
        -- A query sees the catalog as of the transaction's snapshot, and to_regclass as it is now.
        WHEN to_regclass(place || '._armine_objects') NOT IN (SELECT oid FROM pg_class WHERE relnamespace = place UNION SELECT 0)
        THEN 'Another run published in ' || wanted || ' after your transaction began. Roll back, and run again.'
    END AS refusal,
    has_database_privilege(current_database(), 'TEMP') AS has_temp
FROM CAST({{ dialect.text(schema) }} AS text) AS wanted, to_regnamespace(quote_ident(wanted)) AS place, LATERAL (
    SELECT min(conname || ' of ' || CAST(CAST(conrelid AS regclass) AS text)) AS foreign_key
    FROM pg_constraint
    JOIN pg_class ON pg_class.oid = confrelid
    WHERE relnamespace = place AND starts_with(relname, '_armine_')
) AS referring
{% endblock %}

{% block has_dependents %}
-- Whether anything that a run did not make rests on the last run's objects, or another role owns one.
WITH ours AS (
    SELECT pg_class.oid, relowner, reltype, typarray
    FROM pg_class
    JOIN pg_type ON pg_type.oid = reltype
    WHERE relnamespace = to_regnamespace(quote_ident({{ dialect.text(claimed.schema) }}))
        AND relname IN ({{ claimed.previous | map("literal") | commas }})
)
SELECT EXISTS (SELECT 1 FROM ours WHERE NOT pg_has_role(relowner, 'USAGE')) OR EXISTS (
    SELECT 1 FROM pg_depend
    JOIN (
        SELECT 'pg_class'::regclass, oid FROM ours
        UNION ALL
        SELECT 'pg_type'::regclass, unnest(ARRAY[reltype, typarray]) FROM ours
    ) AS needed (refclassid, refobjid) USING (refclassid, refobjid)
    LEFT JOIN pg_rewrite AS definition ON classid = 'pg_rewrite'::regclass AND definition.oid = objid
    WHERE (deptype = 'n' OR classid = 'pg_policy'::regclass OR {{ use("engines/postgres/catalog#is_attached") }})
        AND coalesce(ev_class, 0) NOT IN (SELECT oid FROM ours)
)
{% endblock %}

{# In pg_depend: what is dropped with a table or a view, unasked, and cannot be made again by us. #}
{% block is_attached %}
classid IN ('pg_trigger'::regclass, 'pg_publication_rel'::regclass)
{%- endblock %}

{% block lock_last_run %}
-- Under REPEATABLE READ, this fails now if replacing the last run would fail after the mining.
SELECT 1 FROM {{ schema | name("_armine_objects") }} FOR UPDATE
{% endblock %}

{% block types %}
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
WHERE listed.oid IN ({{ oids | commas }})
{% endblock %}

{# IF NOT EXISTS would ask for CREATE on the database, even where the schema exists. #}
{% block create_schema %}
DO {{ dialect.dollar_quoted(use("engines/postgres/catalog#missing_schema"), "schema") }}
{% endblock %}

{% block missing_schema %}
BEGIN
    IF to_regnamespace(quote_ident({{ dialect.text(schema) }})) IS NULL THEN
        CREATE SCHEMA {{ schema | name }};
    END IF;
END
{% endblock %}

{% block change_settings %}
-- These hold until the transaction ends. Each row tells what the session had chosen, if anything.
SELECT name, CASE source WHEN 'session' THEN setting END AS chosen, set_config(name, ours, TRUE)
FROM pg_settings
JOIN (VALUES
    ('client_encoding', 'UTF8'),
    ('jit', 'off'),  -- compiling costs more than it saves here
    ('enable_nestloop', 'off'),  -- ruinous on work tables, which have no indexes
    ('default_statistics_target', '20'),
    ('extra_float_digits', '1'),  -- or two doubles could read as the same text
    ('work_mem', '256MB')  -- only where neither the server nor the user has chosen one
) AS wanted (name, ours) USING (name)
WHERE name <> 'work_mem' OR source = 'default'
{% endblock %}

{% block restore_settings %}
{% for name, chosen, _ in before %}
SET LOCAL {{ name | name }} TO {{ sql("DEFAULT") if chosen is none else dialect.text(chosen) }};
{% endfor %}
{% endblock %}

{# Autovacuum never analyzes a temporary table, and would come too late for any other. #}
{% block create %}
CREATE {% if dialect.work_schema %}UNLOGGED{% else %}TEMP{% endif %} TABLE {{ table }} AS
{{ select }};
ANALYZE {{ table }}
{% endblock %}

{% block insert %}
INSERT INTO {{ table }}
{{ select }};
ANALYZE {{ table }}
{% endblock %}

{# DROP alone would keep their files until the commit. #}
{% block drop %}
TRUNCATE {{ tables | commas }};
DROP TABLE {{ tables | commas }}
{% endblock %}
