{% block holding %}
-- The itemsets that hold an item of some kind.
SELECT DISTINCT id FROM {{ use("mining/level#members") }} AS member
WHERE item_id IN (SELECT item_id FROM {{ items }} AS item WHERE {{ test }})
{% endblock %}

{% block attributes %}
-- For each itemset, every value of the attribute that one of its items has on some line.
SELECT DISTINCT member.id, attribute
FROM (
    SELECT DISTINCT {{ lines.segment }} AS segment, item, attribute
    FROM {{ lines.rows }} AS line
    WHERE attribute IS NOT NULL AND {{ lines.has_tid }}
) AS line
JOIN {{ items }} AS coded ON {{ lines.same_item }}
JOIN {{ use("mining/level#members") }} AS member ON member.item_id = coded.item_id
{% endblock %}

{% block wanted %}
SELECT * FROM {{ rules }} AS rule
WHERE TRUE
{% for holding in contains %}
    AND itemset_id IN (SELECT id FROM {{ holding }} AS holding)
{% endfor %}
{% if other_antecedents %}
    AND antecedent_id NOT IN (SELECT id FROM {{ other_antecedents }} AS holding)
{% endif %}
{% if attributes %}
    -- Not the rules whose two sides share a value of the attribute.
    AND rule_id NOT IN (
        SELECT rule_id
        FROM {{ rules }} AS rule
        JOIN {{ attributes }} AS left_side ON left_side.id = rule.antecedent_id
        WHERE EXISTS (
            SELECT 1 FROM {{ attributes }} AS right_side
            WHERE right_side.id = rule.consequent_id AND right_side.attribute = left_side.attribute
        )
    )
{% endif %}
{% endblock %}
