{% block find_table %}
-- The table or view that a name means, found without the error that querying it would raise.
SELECT database_name, schema_name, table_name
FROM (
    SELECT database_name, schema_name, table_name FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
), (SELECT lower({{ catalog | literal }}) AS in_catalog, lower({{ schema | literal }}) AS in_schema)
WHERE database_name <> 'system'  -- whose views take long to list
    AND lower(table_name) = lower({{ table | literal }})
    AND CASE
        WHEN in_schema IS NULL THEN in_search_path(database_name, schema_name)
        WHEN in_catalog IS NULL THEN
            lower(schema_name) = in_schema AND database_name = current_database()
            OR lower(database_name) = in_schema AND schema_name = 'main'
        ELSE lower(database_name) = in_catalog AND lower(schema_name) = in_schema
    END
ORDER BY database_name = 'temp' DESC, schema_name = current_schema() DESC
LIMIT 1
{% endblock %}

{# The tables and views of one schema. #}
{% block objects %}
{% set place %}
database_name = {{ catalog | literal if catalog else sql("current_database()") }}
    AND lower(schema_name) = lower({{ schema | literal if schema else sql("current_schema()") }})
{%- endset %}
SELECT table_name AS name, 'table' AS kind{% if defined %}, table_name AS definition{% endif +%}
FROM duckdb_tables()
WHERE {{ place }}
UNION ALL
SELECT view_name, 'view'{% if defined %}, CASE WHEN comment IS NULL AND EXISTS (
    -- A view that someone redefines loses the comment that the others still have.
    FROM duckdb_views() WHERE {{ place }} AND comment = {{ use("engines/duckdb/catalog#mark") }}
) THEN '' ELSE sql END{% endif +%}
FROM duckdb_views()
WHERE {{ place }} AND NOT internal
{% endblock %}

{% block mark %}
'Made by armine-sql'
{% endblock %}

{% block mark_view %}
COMMENT ON VIEW {{ target }} IS {{ use("engines/duckdb/catalog#mark") }}
{% endblock %}

{% block database %}
SELECT readonly, type, path IS NULL AS is_in_memory
FROM duckdb_databases()
WHERE database_name = {{ catalog | literal }}
{% endblock %}

{% block attached %}
SELECT database_name FROM duckdb_databases() WHERE path = {{ file | literal }}
{% endblock %}

{% block attach %}
ATTACH {{ file | literal }} AS {{ alias | name }} (
    TYPE duckdb, {% if read_only %}READ_ONLY{% else %}READ_WRITE{% endif %}
    {%- if version %}, STORAGE_VERSION {{ version | literal }}{% endif +%}
)
{% endblock %}

{% block replace %}
CREATE OR REPLACE {{ kind }} {{ target }}{% if deferred %} WITH (DEFER_BINDING){% endif %} AS
{{ select }}
{% endblock %}

{# As `replace`, for a table that may be in a lake. #}
{% block replace_anywhere %}
CREATE TEMP VIEW _armine_draft AS
{{ select }};
-- DuckLake rejects collations and enums, and would round the widest integers.
SET VARIABLE _armine_columns = (
    SELECT 'SELECT ' || string_agg(CASE WHEN type <> 'ducklake' THEN column_name ELSE 'CAST(NULL AS '
        || regexp_replace(regexp_replace(column_type, '(?s)^(ENUM\(.*\)|VARCHAR[^[]*)', 'VARCHAR'), '^U?HUGEINT', 'DECIMAL(38)')
        || ') AS ' || column_name END, ', ' ORDER BY place) || ' FROM _armine_draft LIMIT 0'
    FROM (SELECT '"' || column_name || '"' AS column_name, column_type, row_number() OVER () AS place FROM (DESCRIBE _armine_draft))
    JOIN duckdb_databases() ON database_name = {{ catalog | literal if catalog else sql("current_database()") }}
);
CREATE OR REPLACE TABLE {{ target }} AS FROM query(getvariable('_armine_columns'));
INSERT INTO {{ target }} FROM _armine_draft;
DROP VIEW _armine_draft;
RESET VARIABLE _armine_columns
{%- endblock %}

{% block open_lake %}
-- Opening it to write would make a new lake of a mistyped name.
ATTACH {{ address | literal }} AS lake (READ_ONLY);
{% if not read_only %}
DETACH lake;
ATTACH {{ address | literal }} AS lake;
{% endif %}
USE lake
{% endblock %}

{% block create %}
CREATE TEMP TABLE {{ table }} AS
{{ select }}
{% endblock %}

{% block insert %}
INSERT INTO {{ table }}
{{ select }}
{% endblock %}

{% block drop %}
{% for table in tables %}
DROP TABLE IF EXISTS temp.{{ table }}{% if not loop.last %};{% endif +%}
{% endfor %}
{% endblock %}

{% block prepare_schema %}
CREATE SCHEMA IF NOT EXISTS {{ catalog | name(publication.schema) }};
{% for view in publication.outdated("view") %}
DROP VIEW {{ catalog | name(publication.schema, view) }};
{% endfor %}
{% for table in publication.outdated("table") %}
DROP TABLE {{ catalog | name(publication.schema, table) }};
{% endfor %}
{% endblock %}

{% block transaction %}
SELECT current_transaction_id()
{% endblock %}

{% block array_slots %}
-- How many slots fit in half the memory, at 17 bytes in each thread's array and in the merged one.
SELECT CAST(least(pow(2, 24), {{ use("engines/duckdb/catalog#memory") }} / 2 / 17 / (current_setting('threads') + 1)) AS INTEGER)
{% endblock %}

{# In bytes. NULL if there is no limit. #}
{% block memory %}
(
    SELECT TRY_CAST(part[1] AS DOUBLE) * pow(1024, list_position(['bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'], part[2]) - 1)
    FROM (SELECT string_split(current_setting('memory_limit'), ' ') AS part)
)
{% endblock %}
