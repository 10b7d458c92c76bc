-- The rules that beat each of their simpler rules by more than basket sizes and chance explain.
WITH RECURSIVE shapes AS (
    {{ shapes }}
),
candidates AS (
    SELECT rule.*, expected_lift, log_factor, {{ lift }} / greatest(1e0, expected_lift) AS adjusted_lift
    FROM {{ tested }} AS rule
    JOIN shapes USING (segment_id, antecedent_size, consequent_size)
    WHERE {{ lift }} / greatest(1e0, expected_lift) > 1
),
-- Most rules fall to a cheap screen on one item of their longer side. It loses none that would
-- pass below, since Fisher's p is never as small as exp(-chi squared) / 20.
screened AS (
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, segment_id, baskets, support_count,
        itemset_id,
        -- Each item of a longer consequent must matter too, so such a rule is also turned round.
        unnest([antecedent_id, CASE WHEN consequent_size > 1 THEN consequent_id END]) AS side_id
    FROM (
        {{ first_comparison }}
    ) AS tables
    WHERE total * power(greatest(0e0, a * total - (a + b) * (a + c)), 2)
        > log_factor * (a + b) * (a + c) * (total - a - b) * (total - a - c)
),
-- Round n keeps or drops the n-th item of each antecedent so far, so every subset is met once.
tests AS (
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, segment_id, baskets, support_count,
        item_ids, side_count, other_size, other_key, side_size, side_key, 1 AS round, -1e9 AS log_p
    FROM (
        {{ claims }}
    ) AS claims
    UNION ALL
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, segment_id, baskets, support_count,
        item_ids, side_count, other_size, other_key,
        unnest([simpler_size, side_size]),
        unnest([simpler_key, CASE WHEN simpler_size < side_size THEN side_key END]),
        round + 1,
        -- One failure ends the whole rule.
        {{ worst }}(log_factor + CASE WHEN a * d <= b * c THEN 0e0 ELSE
            {{ log_tail }}
        END) {{ of_rule }}
    FROM (
        -- If basket sizes alone multiply the simpler rule's confidence by r, it is as if only
        -- 1 / r of its baskets were in play.
        SELECT
            tables.*,
            total / greatest(1e0, tables.expected_lift / shapes.expected_lift) - a - b - c AS d
        FROM (
            {{ next_comparisons }}
        ) AS tables
        JOIN shapes
            ON shapes.segment_id = tables.segment_id
            AND shapes.antecedent_size = simpler_size
            AND shapes.consequent_size = other_size
    ) AS adjusted
)
SELECT rule.*, adjusted_lift, CASE WHEN log_p > -700 THEN exp(log_p) ELSE 0e0 END AS p_value
FROM {{ rules }} AS rule
JOIN (
    SELECT rule_id, adjusted_lift, max(log_p) AS log_p FROM tests GROUP BY rule_id, adjusted_lift
) AS worst USING (rule_id)
WHERE log_p <= ln({{ level }})
