{# Which carts hold which itemsets. `held` has a row (cart, item_id, slot) for each item of a cart. #}

{# One number for a cart and an item. The factor is above every item's id. #}
{% block slot %}{{ cart }} * {{ 2 ** 31 }} + {{ item }}{% endblock %}

{% block key %}segment_id{% for _ in carts.tid %}, tid{{ loop.index }}{% endfor %}{% endblock %}

{% block cart_lines %}
SELECT CAST(dense_rank() OVER (ORDER BY {{ use("analysis/containment#key") }}) AS BIGINT) AS cart, line.*
FROM {{ carts.lines }} AS line
{% endblock %}

{% block held %}
-- The frequent items of each basket, with their ancestors.
SELECT cart, item_id, {{ use("analysis/containment#slot", cart=sql("cart"), item=sql("item_id")) }} AS slot
FROM (
    SELECT DISTINCT line.cart, meaning.item_id
    FROM {{ cart_lines }} AS line
    JOIN {{ meanings }} AS meaning
        ON meaning.segment_id = line.segment_id AND meaning.item = {{ carts.key(sql("line.item")) }}
) AS matched
{% endblock %}

{% block holders %}
    -- Few carts hold an itemset's rarest item, and only those are checked for the rest.
    -- A short itemset repeats an item to fill its places.
    SELECT rarest.*, side.itemset_id
    FROM (
        SELECT
            itemset_id,
            max(CASE WHEN place = 1 THEN item_id END) AS item1
            {% for n in range(2, longest + 1) %}
            , coalesce(max(CASE WHEN place = {{ n }} THEN item_id END), min(item_id)) AS item{{ n }}
            {% endfor %}
        FROM (
            SELECT
                member.itemset_id,
                member.item_id,
                row_number() OVER (
                    PARTITION BY member.itemset_id ORDER BY known.support_count ASC, member.item_id ASC
                ) AS place
            FROM (
                SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }} WHERE itemset_id IN ({{ wanted }})
            ) AS member
            JOIN {{ items }} AS known ON known.item_id = member.item_id
        ) AS placed
        GROUP BY itemset_id
    ) AS side
    JOIN {{ held }} AS rarest ON rarest.item_id = side.item1
    WHERE TRUE
        {% for n in range(2, longest + 1) %}
        AND {{ use("analysis/containment#slot", cart=sql("rarest.cart"), item=sql("side.item" ~ n)) }} IN (SELECT slot FROM {{ held }} AS line)
        {% endfor %}
{% endblock %}
