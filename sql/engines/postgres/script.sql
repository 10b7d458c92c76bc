{% block script %}
{{ header }}
-- Run it with:  psql -v ON_ERROR_STOP=1 -f SCRIPT URL
-- It is one statement. If any part fails, the results of the run before stay as they were.

{{ block }};
{% endblock %}

{% block block %}
DECLARE
    _clash text;
    _ours text[] := ARRAY[]::text[];
BEGIN

-- These hold until the transaction ends, and work_mem only where nobody has chosen one.
{% for key, value in dialect.settings.items() %}
SET LOCAL {{ key | name }} = {{ value | literal }};
{% endfor %}
PERFORM set_config(name, {{ dialect.work_mem | literal }}, TRUE) FROM pg_settings
WHERE name = 'work_mem' AND source = 'default';

{{ body }}

END
{% endblock %}

{% block refuse %}
IF {{ condition }} THEN
    RAISE EXCEPTION '%', {{ why }};
END IF;
{% endblock %}

{% block by_bytes %}
-- Text compares by its bytes, whatever the collation of its column or of the database.
IF (SELECT typcategory FROM pg_type WHERE oid = (SELECT pg_typeof({{ column }}) FROM {{ table }} LIMIT 1)) = 'S' THEN
    ALTER TABLE {{ table }} ALTER {{ column }} TYPE TEXT COLLATE "C";
    ANALYZE {{ table }};
END IF;
{% endblock %}

{% block claim %}
-- Runs into one schema take turns.
PERFORM pg_advisory_xact_lock({{ dialect.lock_key(claim.schema) }});

IF to_regclass(quote_ident({{ dialect.text(claim.schema) }}) || '._armine_objects') IS NOT NULL THEN
    _ours := ARRAY(SELECT kind || ' ' || name FROM {{ schema }}._armine_objects);
END IF;
SELECT min(objection) INTO _clash FROM (
{{ judged }}
) AS judged;
IF _clash IS NOT NULL THEN
    RAISE EXCEPTION '%', _clash;
END IF;

IF to_regclass(quote_ident({{ dialect.text(claim.schema) }}) || '._armine_run') IS NOT NULL THEN
{{ use("engines/postgres/script#refuse", condition=is_newer, why=dialect.text(claim.newer)) }}
END IF;
{% endblock %}

{% block present %}
{{ use("engines/postgres/catalog#objects", schema=claim.schema, defined=true) }}
{% endblock %}

{% block is_listed %}
kind || ' ' || name = ANY (_ours)
{% endblock %}
