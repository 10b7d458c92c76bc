{% block moves %}
-- Each itemset's moves, in an order of their own: those that cost the least confidence come last.
-- A rule with no place stands alone.
{% set from_last %}
OVER (
        PARTITION BY CASE WHEN place IS NULL THEN -itemset_id ELSE itemset_id END
        ORDER BY antecedent_support_count ASC, place ASC ROWS UNBOUNDED PRECEDING
    )
{%- endset %}
SELECT
    CASE WHEN place IS NOT NULL THEN itemset_id END AS itemset_id, segment_id, ceiling_count,
    antecedent_key, consequent_size, moved_key, moved_size,
    CAST(row_number() {{ from_last }} - 1 AS INTEGER) AS later,
    xor(bit_xor(moved_key) {{ from_last }}, moved_key) AS later_key,
    CAST(sum(moved_size) {{ from_last }} - moved_size AS INTEGER) AS later_size
FROM (
{{ moves }}
) AS move
{% endblock %}

{% block round %}
-- The rules of one more move. If one would still hold after all the later moves, then so would
-- it after any choice of them, and those rules are counted without being made.
{% set holds_at_the_end %}
farthest.support_count <= ceiling_count AND consequent_size + later_size <= {{ widest }}
{%- endset %}
SELECT
    child.itemset_id, child.segment_id, child.antecedent_key, consequent_size,
    CASE WHEN {{ holds_at_the_end }} THEN 0 ELSE later END AS later,
    CASE WHEN {{ holds_at_the_end }} THEN later ELSE 0 END AS free_moves
FROM (
{% if parents %}
    SELECT
        move.itemset_id, move.segment_id, ceiling_count, move.later, later_key, later_size,
        xor(parent.antecedent_key, moved_key) AS antecedent_key,
        parent.consequent_size + moved_size AS consequent_size
    FROM {{ parents }} AS parent
    JOIN {{ moves }} AS move ON move.itemset_id = parent.itemset_id AND move.later < parent.later
    WHERE parent.later > 0 AND parent.consequent_size < {{ widest }}
{% else %}
    SELECT * FROM {{ moves }} AS move
{% endif %}
) AS child
JOIN {{ antecedents }} AS antecedent ON antecedent.itemset_key = child.antecedent_key
{% if segmented %}
    AND antecedent.segment_id = child.segment_id
{% endif %}
LEFT JOIN {{ antecedents }} AS farthest ON farthest.itemset_key = xor(child.antecedent_key, later_key)
{% if segmented %}
    AND farthest.segment_id = child.segment_id
{% endif %}
WHERE antecedent.support_count <= ceiling_count AND consequent_size <= {{ widest }}
LIMIT {{ limit }}
{% endblock %}

{% block totals %}
-- How many rules those stand for, and how many of them have moves left.
SELECT sum(CAST(1 AS BIGINT) << free_moves), count(CASE WHEN later > 0 THEN 1 END)
FROM {{ round }} AS counted
{% endblock %}
