{# Looks at the rows of a source, `it`. #}

{% block sample %}
SELECT COLUMNS(*)::VARCHAR FROM (FROM {{ rows }} LIMIT {{ count }})
{% endblock %}

{% block items %}
SELECT DISTINCT item
FROM (SELECT {{ it.item|name }} AS item FROM {{ it.rows }} LIMIT {{ count }})
WHERE item <> ''
ORDER BY item
{% endblock %}

{% block itemless %}
SELECT 1 FROM {{ it.rows }} AS source WHERE {{ it.item|name }} IS NULL AND ({{ kept }}) LIMIT 1
{% endblock %}

{% block subtotal %}
-- A key that has no item on any row, and says "total" or is a word where all others are numbers.
WITH keys AS (
    SELECT {{ key|name }} AS key, bool_or({{ it.item|name }} IS NOT NULL) AS has_item,
        regexp_full_match({{ key|name }}, '[\d.]+') AS is_number
    FROM {{ it.rows }} AS source
    WHERE {{ kept }}
    GROUP BY 1
)
SELECT key
FROM keys
WHERE NOT has_item AND (
    regexp_matches(key, '(?i)\b((sub)?totals?|sum)\b')
    OR NOT is_number AND (SELECT bool_and(is_number) FROM keys WHERE has_item)
)
ORDER BY key
LIMIT 1
{% endblock %}
