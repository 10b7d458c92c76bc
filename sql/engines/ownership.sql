{# A run replaces only what an earlier run made. Live runs and scripts both ask it here. #}

{% block judged %}
-- The run before listed its objects, and its views name our prefix. All else is someone else's.
SELECT name, kind, is_ours, 'The ' || kind || ' ' || {{ claim.schema | literal }} || '.' || name || CASE
    WHEN is_wanted AND NOT is_ours THEN ' was not made by armine-sql, and is in the way. Rename it'
    WHEN is_ours AND NOT is_wanted THEN ' is from a run with other options, and would go stale. Drop it'
END || ', or choose another schema with --into.' AS objection
FROM (
    SELECT
        name, kind,
        ({{ is_listed }}) AND strpos(definition, {{ prefix | literal }}) > 0 AS is_ours,
        lower(name) IN ({{ claim.names | sort | map("literal") | commas }}) AS is_wanted
    FROM (
{{ present }}
    ) AS present
) AS found
{% endblock %}

{% block is_listed %}
{% if register %}
kind || ' ' || name IN (SELECT made.kind || ' ' || made.name FROM {{ register }} AS made)
{% else %}
FALSE
{% endif %}
{% endblock %}

{% block is_newer %}
EXISTS (SELECT 1 FROM {{ run }} WHERE format_version > {{ claim.format_version }})
{% endblock %}

{# For a script: the questions above in its own SQL, which its script.sql completes. #}
{% block script_judged %}
{% set script = "engines/" + dialect.name + "/script" %}
{{ dialect.native(claim.render("judged",
    present=dialect.verbatim(use(script + "#present")),
    is_listed=dialect.verbatim(use(script + "#is_listed")))) }}
{% endblock %}

{% block script_is_newer %}
{{ dialect.native(claim.render("is_newer", run=claim.schema | name("_armine_run"))) }}
{% endblock %}
