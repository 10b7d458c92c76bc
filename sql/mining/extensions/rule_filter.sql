{% block holding %}
-- The itemsets that hold an item of some kind.
SELECT DISTINCT id FROM {{ use("mining/level#members") }} AS member
WHERE item_id IN (SELECT item_id FROM {{ items }} AS item WHERE {{ test }})
{% endblock %}

{% block ties %}
-- Items with the same tie must be on the same side of a rule. Tie 0 is on the right.
SELECT item_id, CAST(0 AS BIGINT) AS tie FROM {{ items }} AS item WHERE NOT {{ on_the_left }}
{% if lines %}
UNION ALL
SELECT item_id, dense_rank() OVER (ORDER BY attribute ASC)
FROM (
    SELECT DISTINCT {{ lines.segment }} AS segment, item, attribute
    FROM {{ lines.rows }} AS line
    WHERE attribute IS NOT NULL AND {{ lines.has_tid }}
) AS line
JOIN {{ items }} AS coded ON {{ lines.same_item }}
{% endif %}
{% endblock %}

{% block most %}
SELECT coalesce(max(ties), 1)
FROM (SELECT count(*) AS ties FROM {{ ties }} AS ties GROUP BY item_id) AS item
{% endblock %}

{% block sides %}
-- Where each item may stand. One without a tie gets a tie of its own.
SELECT
    item_id, item_key, {{ on_the_left }} AS may_stay, {{ on_the_right }} AS may_move,
    coalesce(tie, -item_id) AS tie
FROM {{ items }} AS item
LEFT JOIN (SELECT item_id, min(tie) AS tie FROM {{ ties }} AS ties GROUP BY item_id) AS tied USING (item_id)
{% endblock %}

{% block tied_pairs %}
-- The frequent pairs whose items share a tie, both ways round.
WITH tied AS (
    SELECT DISTINCT one.item_id, other.item_id AS other_id
    FROM (SELECT item_ids[1] AS item_id, item_ids[2] AS other_id FROM {{ pairs }} AS pair) AS pair
    JOIN {{ ties }} AS one ON one.item_id = pair.item_id
    JOIN {{ ties }} AS other ON other.item_id = pair.other_id AND other.tie = one.tie
)
SELECT item_id, other_id FROM tied
UNION ALL
SELECT other_id, item_id FROM tied
{% endblock %}

{% block moves %}
WITH member AS (
    SELECT itemset_id, CAST(1 AS BIGINT) << CAST(place AS INTEGER) AS place_bit, place, item.*
    FROM (
        SELECT itemset_id, unnest(item_ids) AS item_id, unnest(range(size)) AS place
        FROM {{ whole }} AS itemset
    ) AS listed
    JOIN {{ sides }} AS item ON item.item_id = listed.item_id
),
{% if tied_pairs %}
-- An item's reach has a bit for each item that it is tied to, directly and then through others.
reach0 AS (
    SELECT one.itemset_id, one.place_bit, bit_or(other.place_bit) AS reach
    FROM member AS one
    JOIN member AS other ON other.itemset_id = one.itemset_id
    LEFT JOIN {{ tied_pairs }} AS tied ON tied.item_id = one.item_id AND tied.other_id = other.item_id
    WHERE tied.item_id IS NOT NULL OR one.place = other.place
    GROUP BY one.itemset_id, one.place_bit
),
{% for n in range(doublings) %}
reach{{ n + 1 }} AS (
    SELECT one.itemset_id, one.place_bit, bit_or(other.reach) AS reach
    FROM reach{{ n }} AS one
    JOIN reach{{ n }} AS other ON other.itemset_id = one.itemset_id
    WHERE (one.reach & other.place_bit) <> 0
    GROUP BY one.itemset_id, one.place_bit
),
{% endfor %}
{% endif %}
-- The items of an itemset that move as one.
unit AS (
    SELECT
        itemset_id, CAST(min(place) AS INTEGER) AS place, CAST(count(*) AS INTEGER) AS unit_size,
        bit_or(place_bit) AS place_bits, bit_xor(item_key) AS unit_key,
        bool_and(may_stay) AS may_stay, bool_and(may_move) AS may_move
    FROM member
{% if tied_pairs %}
    JOIN reach{{ doublings }} AS reached USING (itemset_id, place_bit)
{% endif %}
    GROUP BY itemset_id, {{ sql("reach" if tied_pairs else "tie") }}
),
-- A unit that may not stay is on the right of every rule. By itself it has no place among the moves.
move AS (
    SELECT
        unit.itemset_id, CASE WHEN unit.may_stay THEN unit.place END AS place,
        unit.place_bits, unit.unit_key, unit.unit_size,
        unit.place_bits + coalesce(forced.place_bits, 0) AS consequent_bits,
        xor(unit.unit_key, coalesce(forced.unit_key, 0)) AS consequent_key
    FROM unit
    LEFT JOIN (SELECT * FROM unit WHERE NOT may_stay) AS forced
        ON forced.itemset_id = unit.itemset_id AND forced.place <> unit.place
    WHERE unit.may_move AND coalesce(forced.may_move, TRUE)
)
SELECT
    id_base + consequent_bits AS rule_id,
    itemset.itemset_id, antecedent.itemset_id AS antecedent_id, consequent.itemset_id AS consequent_id,
    itemset.segment_id, antecedent.size AS antecedent_size, consequent.size AS consequent_size,
    itemset.support_count, antecedent.support_count AS antecedent_support_count,
    consequent.support_count AS consequent_support_count, baskets,
    place, unit_key AS moved_key, place_bits, unit_size AS moved_size,
    antecedent.itemset_key AS antecedent_key, consequent_key, ceiling_count
FROM move
JOIN {{ whole }} AS itemset ON itemset.itemset_id = move.itemset_id
JOIN {{ antecedents }} AS antecedent ON antecedent.itemset_key = xor(itemset.itemset_key, consequent_key)
{% if segmented %}
    AND antecedent.segment_id = itemset.segment_id
{% endif %}
JOIN {{ consequents }} AS consequent ON consequent.itemset_key = move.consequent_key
{% if segmented %}
    AND consequent.segment_id = itemset.segment_id
{% endif %}
WHERE antecedent.support_count <= ceiling_count
{% endblock %}
