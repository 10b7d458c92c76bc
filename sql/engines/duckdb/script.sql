{% block script %}
{{ header }}
{% if is_hook is defined %}
-- Keep it under macros/, and call it in the pre-hook of a model that selects from the views.

{{ body }}
{% else %}
-- Run it with:  duckdb -bail DATABASE < SCRIPT
-- It is one transaction. If any statement fails, the results of the run before stay as they were.

BEGIN;

{{ body }}

COMMIT;
{% endif %}
{% endblock %}

{% block refuse %}
SET VARIABLE _armine_check = (
SELECT error({{ why }})
WHERE {{ condition }}
);
{% endblock %}

{% block claim %}
-- A check is a query that raises an error or finds no row. The variable only keeps it quiet.
SET VARIABLE _armine_check = (
SELECT error('A database and the schema are both called ' || database_name
    || ', which makes names ambiguous. Write the script with another --into.')
FROM duckdb_databases()
WHERE lower(database_name) = lower({{ claim.schema | literal }})
);

CREATE SCHEMA IF NOT EXISTS {{ schema }};
CREATE TABLE IF NOT EXISTS {{ schema }}._armine_objects AS SELECT '_armine_objects' AS name, 'table' AS kind;
SET VARIABLE _armine_check = (
SELECT error(objection)
FROM (
{{ use("engines/ownership#script_judged") }}
) AS judged
WHERE objection IS NOT NULL
);

CREATE TABLE IF NOT EXISTS {{ schema }}._armine_run (format_version INTEGER);
{{ use("engines/duckdb/script#refuse", condition=use("engines/ownership#script_is_newer"), why=claim.newer | literal) }}
{% endblock %}

{% block present %}
{{ use("engines/duckdb/catalog#objects", catalog=none, schema=claim.schema, defined=true) }}
{% endblock %}

{% block is_listed %}
{{ claim.render("is_listed", register=claim.schema | name("_armine_objects")) }}
{% endblock %}

{# Text has been cast to compare by its bytes, or else the check that follows refuses it. #}
{% block by_bytes %}{% endblock %}

{% block publish %}
{% for kind, key, select in publication.objects %}
DROP {{ kind }} IF EXISTS {{ publication.schema | name(key) }};
{% if key in publication.tables %}
{{ use("engines/duckdb/catalog#replace_anywhere", target=publication.schema | name(key), select=select, catalog=none) }};
{% else %}
CREATE VIEW {{ publication.schema | name(key) }} AS
{{ select }};
{{ use("engines/duckdb/catalog#mark_view", target=publication.schema | name(key)) }};
{% endif %}

{% endfor %}
-- Some errors leave a transaction open. If the client went on after one, something is missing now.
SET VARIABLE _armine_check = (
SELECT error('An earlier statement failed, so nothing is published. See the first error.')
FROM (
{{ use("engines/duckdb/catalog#objects", catalog=none, schema=publication.schema, defined=false) }}
) AS present
WHERE name IN ({{ publication.objects | map(attribute=1) | map("literal") | commas }})
HAVING count(*) < {{ publication.objects | length }}
);
{% endblock %}

{% block set %}
SET VARIABLE {{ variable | name }} = {{ value }};
{% endblock %}

{% block reset %}
{% for variable in variables %}
RESET VARIABLE {{ variable | name }};
{% endfor %}
{% endblock %}

{% block key_bits %}
SET SESSION perfect_ht_threshold = {{ bits }};
{% endblock %}
