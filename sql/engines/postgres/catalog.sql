{% block find_table %}
-- The table or view that a name means: spelled exactly if there is one, else in any case.
SELECT nspname, relname
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm')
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
    {%- if defined %}, coalesce(pg_get_viewdef(pg_class.oid), relname) AS definition{% endif +%}
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition
    AND nspname = CAST({{ dialect.text(schema) if schema else sql("current_schema()") }} AS name)
{% endblock %}

{% block rights %}
-- Whether this session may write at all, create in the schema, replace the run that is there,
-- and make temporary tables.
SELECT
    NOT CAST(current_setting('transaction_read_only') AS boolean),
    coalesce(has_schema_privilege(place, 'CREATE'), has_database_privilege(current_database(), 'CREATE')),
    NOT EXISTS (
        SELECT 1 FROM pg_class
        WHERE relnamespace = place AND starts_with(relname, {{ prefix | literal }}) AND NOT pg_has_role(relowner, 'USAGE')
    ),
    has_database_privilege(current_database(), 'TEMP')
FROM to_regnamespace(quote_ident({{ dialect.text(schema) }})) AS place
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
WHERE listed.oid IN ({{ oids }})
{% endblock %}

{# IF NOT EXISTS would ask for CREATE on the database, even where the schema exists. #}
{% block create_schema %}
BEGIN
    IF to_regnamespace(quote_ident({{ dialect.text(schema) }})) IS NULL THEN
        CREATE SCHEMA {{ schema | name }};
    END IF;
END
{% endblock %}
