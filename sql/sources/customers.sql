{% block differs %}
{% set key = ((lines.tid + (by,)) if by else lines.tid)|map("name")|commas %}
-- A basket whose lines name two customers, if there is one.
SELECT 1
FROM (
    SELECT DISTINCT {{ key }}{% if column not in lines.tid %}, {{ column|name }}{% endif %}

    FROM {{ lines.rows }} AS line
    WHERE {{ column|name }} IS NOT NULL{% for tid in lines.tid %} AND {{ tid|name }} IS NOT NULL{% endfor %}

) AS named
GROUP BY {{ key }}
HAVING count(*) > 1
LIMIT 1
{% endblock %}
