{% block lines %}
-- The worth of each item in each basket, and of the whole basket.
SELECT basket, coded.code, line_value, basket_value
FROM (
    SELECT
        dense_rank() OVER (ORDER BY {{ lines.key }}) AS basket,
        segment, item, line_value,
        sum(line_value) OVER (PARTITION BY {{ lines.key }}) AS basket_value
    FROM (
        SELECT
            {{ lines.tids | commas }}, {{ lines.segment }} AS segment, item,
            coalesce(sum(line_value), 0) AS line_value
        FROM {{ lines.rows }} AS line
        WHERE {{ lines.has_tid }}
        GROUP BY {{ lines.key }}, item
    ) AS summed
) AS line
JOIN {{ codes }} AS coded ON {{ lines.same_item }}
{% endblock %}

{% block sold_as %}
-- The codes of the lines that each frequent item stands for: its own, and its descendants'.
SELECT item_id, code AS item_code, code FROM {{ items }} AS item
{% if lineage %}
UNION
SELECT ancestor.item_id, ancestor.code, descendant.code
FROM {{ items }} AS ancestor
JOIN {{ lineage }} AS lineage ON lineage.ancestor = ancestor.item
JOIN {{ codes }} AS descendant
    ON descendant.item = lineage.item AND descendant.segment_id = ancestor.segment_id
{% endif %}
{% endblock %}

{% block base %}
-- The baskets that hold each frequent item.
SELECT item_id AS id, item_code AS code, basket, max(basket_value) AS basket_value
FROM {{ valued }} AS line
JOIN {{ sold_as }} AS sold_as USING (code)
GROUP BY item_id, item_code, basket
{% endblock %}

{% block cover %}
-- The baskets that hold each itemset of this level.
SELECT itemset.id, parent.basket, parent.basket_value
FROM {{ level }} AS itemset
JOIN {{ cover }} AS parent ON parent.id = itemset.prefix_id
JOIN {{ base }} AS last_item ON last_item.basket = parent.basket AND last_item.code = itemset.code
{% endblock %}

{% block sums %}
-- What each itemset of this level is worth: its own lines in the baskets that hold it all, and
-- the whole of those baskets. A line that two of its items stand for counts once.
SELECT id, item_value, basket_value
FROM (SELECT id, sum(basket_value) AS basket_value FROM {{ cover }} AS cover GROUP BY id) AS whole
JOIN (
    SELECT cover.id, sum(line.line_value) AS item_value
    FROM {{ cover }} AS cover
    JOIN (
        SELECT DISTINCT id, code
        FROM {{ use("mining/level#members") }} AS member
        JOIN {{ sold_as }} AS sold_as USING (item_id)
    ) AS own_codes ON own_codes.id = cover.id
    JOIN {{ valued }} AS line ON {{ same_line }}
    GROUP BY cover.id
) AS own USING (id)
{% endblock %}
