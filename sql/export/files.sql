{% block copy %}
COPY (
{{ rows }}
) TO {{ path|literal }} (FORMAT {{ format }})
{% endblock %}

{% block parquet %}
SELECT * FROM read_parquet({{ path|literal }})
{% endblock %}

{% block downloaded %}
-- The rows that a server sent, as text.
SELECT * FROM read_json({{ path|literal }}, format = 'newline_delimited', columns = struct_pack(
    {% for column in columns %}
    {{ column.name|name }} := {{ ("VARCHAR" + column.brackets)|literal }}{{ sql("" if loop.last else ",") }}
    {% endfor %}
))
{% endblock %}
