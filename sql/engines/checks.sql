{# Conditions on a column of a script's source, whose type is not known until the script runs. #}
{% block is_kind %}
EXISTS (
    SELECT 1 FROM (SELECT {{ kind }} AS kind FROM {{ table }} AS line LIMIT 1) AS first_line
    WHERE kind IN ({{ kinds | map("literal") | commas }})
)
{% endblock %}

{# It is of one of those kinds, and does not sort by its bytes. #}
{% block misordered %}
EXISTS (
    SELECT 1
    FROM (
        SELECT rank() OVER (ORDER BY {{ column }} ASC) AS place, rank() OVER (ORDER BY spelled ASC) AS due
        FROM (
            SELECT DISTINCT {{ column }}, CAST({{ column }} AS VARCHAR) COLLATE "C" AS spelled
            FROM {{ table }} AS line
            WHERE {{ column }} IS NOT NULL AND {{ use("engines/checks#is_kind") }}
        ) AS spelling
    ) AS ranked
    WHERE place <> due
)
{% endblock %}
