{% block bought %}
{% set lines = baskets.lines %}
{% set tids = lines.tids|commas %}
-- Each item of each basket, once. A basket without a customer stands alone. The numbers follow
-- the keys, so that every run sets the same baskets aside.
SELECT basket, CAST(count(*) OVER (PARTITION BY basket) AS INTEGER) AS size, tag, code
FROM (
    SELECT DISTINCT basket, {% if not has_customers %}basket AS {% endif %}tag, code
    FROM {{ lines.rows }} AS line
    JOIN {{ baskets.codes.table }} AS coded ON coded.item = line.item
    JOIN (
        SELECT
            {{ tids }}, CAST(row_number() OVER (ORDER BY {{ tids }}) AS INTEGER) AS basket
            {% if has_customers %}
            , CAST(dense_rank() OVER (
                ORDER BY min(customer) ASC{% for tid in lines.tids %}, CASE WHEN min(customer) IS NULL THEN {{ tid }} END ASC{% endfor %}

            ) AS INTEGER) AS tag
            {% endif %}
        FROM {{ lines.rows }} AS line
        WHERE {{ lines.has_tid }}
        GROUP BY {{ tids }}
    ) AS numbered USING ({{ tids }})
    WHERE code IS NOT NULL
) AS line
{% endblock %}

{% block within %}
-- An item's group is the commonest value on its lines.
SELECT code, CAST(dense_rank() OVER (ORDER BY attribute ASC) AS INTEGER) AS group_id
FROM (
    SELECT item, attribute, row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, attribute ASC) AS place
    FROM {{ baskets.lines.rows }} AS line
    WHERE attribute IS NOT NULL AND {{ baskets.lines.has_tid }}
    GROUP BY item, attribute
) AS seen
JOIN {{ baskets.codes.table }} AS coded ON coded.item = seen.item
WHERE place = 1 AND code IS NOT NULL
{% endblock %}

{% block level %}
SELECT code, CAST(dense_rank() OVER (ORDER BY group{{ depth }} ASC) AS INTEGER) AS group_id
FROM {{ baskets.codes.table }} AS coded
JOIN {{ levels.groups }} AS grouped ON grouped.item = {{ item }}
WHERE code IS NOT NULL AND line_count > 0 AND group{{ depth }} IS NOT NULL
{% endblock %}
