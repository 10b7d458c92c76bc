{# Looks at the rows of a source, `grid`. #}

{% block sample %}
SELECT COLUMNS(*)::VARCHAR FROM (FROM {{ grid.rows }} LIMIT {{ count }})
{% endblock %}

{% block computed %}
(SELECT source.*, ({{ value }}) AS {{ column|name }} FROM {{ grid.rows }} AS source)
{% endblock %}

{% block items %}
SELECT DISTINCT item
FROM (SELECT {{ grid.item|name }} AS item FROM {{ grid.rows }} LIMIT {{ count }})
WHERE item <> ''
ORDER BY item
{% endblock %}

{% block itemless %}
SELECT 1 FROM {{ grid.rows }} AS source WHERE {{ grid.item|name }} IS NULL AND ({{ kept }}) LIMIT 1
{% endblock %}

{% block subtotal %}
-- A key that has no item on any row, and says "total" or is a word where all others are numbers.
WITH keys AS (
    SELECT place, key, bool_or(has_item) AS has_item, regexp_full_match(key, '[\d.]+') AS is_number
    FROM (
        SELECT unnest([{{ keys|map("name")|commas }}]) AS key, unnest(range({{ keys|length }})) AS place,
            {{ grid.item|name }} IS NOT NULL AS has_item
        FROM {{ grid.rows }} AS source
        WHERE {{ kept }}
    )
    GROUP BY 1, 2
)
SELECT key
FROM keys
WHERE NOT has_item AND (
    regexp_matches(key, '(?i)\b((sub)?totals?|sum)\b')
    OR NOT is_number AND place IN (SELECT place FROM keys WHERE has_item GROUP BY 1 HAVING bool_and(is_number))
)
ORDER BY place, key
LIMIT 1
{% endblock %}
