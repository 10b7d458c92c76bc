-- The rules that a page holds: significant ones, then those that are not redundant, then the rest.
-- Segments take turns within each of these tiers, so that one segment cannot crowd out the others.
WITH judged AS (
    SELECT
        measured.*, p_value, rule.segment_id, antecedent_id, consequent_id,
        CASE WHEN p_value IS NOT NULL THEN 1 WHEN NOT redundant THEN 2 ELSE 3 END AS tier
    FROM (
        SELECT {{ measures }}
        FROM {{ rule_measures }} AS rule_measures
        {{ where }}
    ) AS measured
    JOIN {{ rules }} AS rule ON rule.rule_id = measured.rule_id
    LEFT JOIN (SELECT rule_id, p_value FROM {{ significant_rules }}) AS significant
        ON significant.rule_id = measured.rule_id
),
chosen AS (
    SELECT *, {{ turn }} AS turn
    FROM judged
    ORDER BY tier ASC, turn ASC, {{ order }}
    LIMIT {{ limit }}
)
SELECT left_side.item_ids AS left_ids, right_side.item_ids AS right_ids, segment_id, {{ measures }}, p_value
FROM chosen
JOIN (SELECT itemset_id AS side_id, item_ids FROM {{ itemsets }}) AS left_side
    ON left_side.side_id = antecedent_id
JOIN (SELECT itemset_id AS side_id, item_ids FROM {{ itemsets }}) AS right_side
    ON right_side.side_id = consequent_id
ORDER BY tier ASC, turn ASC, {{ order }}
