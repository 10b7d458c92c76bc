{# SQL cannot read Spark's catalog, so the engine hands over what it found there. #}
{% block objects %}
SELECT * FROM VALUES
{% for name, kind, definition in objects %}
    ({{ dialect.text(name) }}, {{ dialect.text(kind) }}, {{ dialect.text(definition) }}){% if not loop.last %},{% endif +%}
{% endfor %}
AS objects (name, kind, definition)
{% endblock %}
