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

{% block switch %}
{% set target = dialect.quoted(publication.schema, view) %}
{% if view in publication.views %}
CREATE OR REPLACE VIEW {{ target }} AS
{{ dialect.native(publication.views[view]) }}
{% elif view in publication.tables %}
{# A script cannot read a view's text, and learns from the register which generation it replaces. #}
CREATE OR REPLACE VIEW {{ target }} AS
SELECT *{% if view == "_armine_objects" %}, {{ dialect.generation | literal }} AS generation{% endif +%}
FROM {{ dialect.native(dialect.stored(publication.schema, view)) }}
{% else %}
DROP VIEW IF EXISTS {{ target }}
{% endif %}
{% endblock %}
