{# SQL cannot read Spark's catalog, so the engine hands over what it found there. #}
{% block objects %}
SELECT * FROM VALUES
{% for name, kind, definition in objects %}
    ({{ dialect.text(name) }}, {{ dialect.text(kind) }}, {{ dialect.text(definition) }}){% if not loop.last %},{% endif +%}
{% endfor %}
AS objects (name, kind, definition)
{% endblock %}

{% block create %}
CREATE TABLE {{ table }} AS
{{ select }}
{% endblock %}

{% block insert %}
INSERT INTO {{ table }}
{{ select }}
{% endblock %}

{% block take_turn %}
CREATE VIEW {{ dialect.quoted(schema, "_armine_turn") }} AS SELECT 'A run is publishing here.' AS note
{% endblock %}

{% block end_turn %}
DROP VIEW IF EXISTS {{ dialect.quoted(schema, "_armine_turn") }}
{% endblock %}

{# Only ALTER keeps a view's grants and properties. #}
{% block define %}
{% if select is none %}
DROP VIEW IF EXISTS {{ dialect.quoted(schema, view) }}
{% else %}
{% if view in present %}ALTER{% else %}CREATE{% endif %} VIEW {{ dialect.quoted(schema, view) }} AS
{{ select }}
{% endif %}
{% endblock %}

{# A script learns here which generation it replaces. #}
{% block register %}
SELECT *, {{ dialect.generation | literal }} AS generation
FROM {{ dialect.native(dialect.stored(schema, "_armine_objects")) }}
{% endblock %}
