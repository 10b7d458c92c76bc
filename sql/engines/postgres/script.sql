{% block script %}
{{ header }}
-- Run it with:  psql -v ON_ERROR_STOP=1 -f SCRIPT URL
-- It is one statement. If any part fails, the results of the run before stay as they were.

DO {{ dialect.dollar_quoted(use("engines/postgres/script#block"), "run") }};
{% endblock %}

{% block block %}
DECLARE
    _clash text;
    _chosen jsonb;
    _ours text[] := ARRAY[]::text[];
BEGIN

SELECT jsonb_object_agg(name, chosen) INTO _chosen FROM (
{{ use("engines/postgres/catalog#change_settings") }}
) AS changed;

{{ body }}

PERFORM set_config(key, value, TRUE) FROM jsonb_each_text(_chosen);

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
PERFORM FROM (
{{ use("engines/postgres/catalog#take_turn", schema=claim.schema) }}
) AS turn;

SELECT refusal INTO _clash FROM (
{{ use("engines/postgres/catalog#rights", schema=claim.schema) }}
) AS rights;
IF _clash IS NOT NULL THEN
    RAISE EXCEPTION '%', _clash;
END IF;

IF to_regclass(quote_ident({{ dialect.text(claim.schema) }}) || '._armine_objects') IS NOT NULL THEN
    _ours := ARRAY(SELECT kind || ' ' || name FROM {{ schema }}._armine_objects);
END IF;
SELECT min(objection) INTO _clash FROM (
{{ use("engines/ownership#script_judged") }}
) AS judged;
IF _clash IS NOT NULL THEN
    RAISE EXCEPTION '%', _clash;
END IF;

IF to_regclass(quote_ident({{ dialect.text(claim.schema) }}) || '._armine_run') IS NOT NULL THEN
{{ use("engines/postgres/script#refuse", condition=use("engines/ownership#script_is_newer"), why=dialect.text(claim.newer)) }}
END IF;
{% endblock %}

{% block present %}
{{ use("engines/postgres/catalog#objects", schema=claim.schema, defined=true) }}
{% endblock %}

{% block is_listed %}
kind || ' ' || name = ANY (_ours)
{% endblock %}

{% block publish %}
{{ use("engines/postgres/publish#statement") }};
{% endblock %}
