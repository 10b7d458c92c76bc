{% block differs %}
-- Whether the lines of any basket name two customers.
EXISTS (
    SELECT 1
    FROM (
        SELECT DISTINCT {{ key|map("name")|commas }}{% if column not in key %}, {{ column|name }}{% endif %}

        FROM {{ lines.rows }} AS source
        WHERE {{ column|name }} IS NOT NULL{% for tid in lines.tid %} AND {{ tid|name }} IS NOT NULL{% endfor %}

        {% if kept %}
            AND ({{ kept }})
        {% endif %}
    ) AS named
    GROUP BY {{ key|map("name")|commas }}
    HAVING count(*) > 1
)
{% endblock %}
