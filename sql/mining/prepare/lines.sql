{% block lines %}
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT {% for alias, value in columns.items() %}{{ value }} AS {{ sql(alias) }}{% if not loop.last %}, {% endif %}{% endfor %}

FROM {{ rows }} AS source
{% if filter %}
WHERE ({{ filter }})
{% endif %}
{% endblock %}

{% block extent %}
-- The number of lines, and of baskets.
SELECT sum(line_count), count(CASE WHEN {{ lines.has_tid }} THEN 1 END)
FROM (
    SELECT {{ lines.key }}, count(*) AS line_count FROM {{ lines.rows }} AS line GROUP BY {{ lines.key }}
) AS basket
{% endblock %}

{% block oversized %}
-- The baskets of over {{ max_basket }} items.
SELECT {{ lines.key }}
FROM (SELECT DISTINCT {{ lines.key }}, item FROM {{ lines.rows }} AS line) AS basket_item
WHERE {{ lines.has_tid }}
GROUP BY {{ lines.key }}
HAVING count(item) > {{ max_basket }}
{% endblock %}

{% block without_oversized %}
(
-- The lines of all other baskets.
SELECT line.*
FROM {{ lines.rows }} AS line
WHERE NOT EXISTS (
    SELECT 1 FROM {{ oversized }} AS oversized
    WHERE {% for tid in lines.tids %}oversized.{{ tid }} = line.{{ tid }}{% if not loop.last %} AND {% endif %}{% endfor %}

{% if lines.segmented %}
        AND oversized.segment IS NOT DISTINCT FROM line.segment
{% endif %}
)
)
{% endblock %}
