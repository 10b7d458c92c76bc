{% block frequent_codes %}
    -- The frequent codes are most often the highest, and then a binary search finds where they
    -- begin. Otherwise the subquery of IN is hashed once, and not run for each basket.
    SELECT
        segment_id,
        CASE
            WHEN (SELECT min(code) + count(*) - 1 FROM {{ level }} AS item) = {{ last_code }}
            THEN codes[width_bucket((SELECT min(code) - 1 FROM {{ level }} AS item), codes) + 1:]
            ELSE list_filter(codes, lambda one: one IN (SELECT code FROM {{ level }} AS item))
        END AS codes
    FROM {{ baskets }} AS basket
    OFFSET 0
{% endblock %}

{% block in_order %}
-- In the order of their first items, pairs meet only a small part of the hash table at a time.
        ORDER BY code1 ASC OFFSET 0
{% endblock %}
