-- The rules that beat each of their simpler rules by more than basket sizes and chance explain.
WITH RECURSIVE shapes AS (
    {shapes}
),
candidates AS (
    SELECT rule.*, expected_lift, log_factor, {lift} / greatest(1e0, expected_lift) AS adjusted_lift
    FROM {rules} AS rule
    JOIN shapes USING (segment_id, antecedent_size, consequent_size)
    WHERE adjusted_lift > 1
),
-- Most rules fall to a cheap screen against one simpler rule. It loses none that would pass
-- below, since Fisher's p is never as small as exp(-chi squared) / 20.
screened AS (
    SELECT * FROM (
        {first_comparison}
    ) AS tables
    WHERE total * power(greatest(0e0, a * total - (a + b) * (a + c)), 2)
        > log_factor * (a + b) * (a + c) * (total - a - b) * (total - a - c)
),
-- Round n keeps or drops the n-th item of each antecedent so far, so every subset is met once.
tests AS (
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, side.segment_id, baskets, item_ids,
        screened.support_count,
        side.support_count AS antecedent_support_count,
        antecedent_size + consequent_size - side.size AS consequent_size,
        screened.itemset_id,
        side.itemset_id AS antecedent_id,
        1 AS round,
        -1e9 AS log_p
    FROM screened
    -- Each item of a longer consequent must matter too, so such a rule is also turned round.
    JOIN (VALUES (1), (2)) AS ways (way) ON way <= consequent_size
    JOIN {itemsets} AS side
        ON side.itemset_id = CASE way WHEN 1 THEN antecedent_id ELSE consequent_id END
    UNION ALL
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, segment_id, baskets, item_ids,
        support_count,
        antecedent_support_count,
        consequent_size,
        unnest([simpler_itemset_id, CASE WHEN is_subset THEN itemset_id END]),
        unnest([simpler_antecedent_id, antecedent_id]),
        round + 1,
        -- One failure ends the whole rule.
        max(log_factor + CASE WHEN a * d <= b * c THEN 0e0 ELSE
            {log_tail}
        END) OVER (PARTITION BY rule_id)
    FROM (
        -- If basket sizes alone multiply the simpler rule's confidence by r, it is as if only
        -- 1 / r of its baskets were in play.
        SELECT
            tables.*,
            total / greatest(1e0, tables.expected_lift / shapes.expected_lift) - a - b - c AS d
        FROM (
            {next_comparisons}
        ) AS tables
        JOIN shapes
            ON shapes.segment_id = tables.segment_id
            AND shapes.antecedent_size = tables.simpler_size
            AND shapes.consequent_size = tables.consequent_size
        WHERE log_p <= ln({level})
    ) AS adjusted
)
SELECT
    rule_id,
    adjusted_lift,
    CASE WHEN max(log_p) > -700 THEN exp(max(log_p)) ELSE 0e0 END AS p_value
FROM tests
GROUP BY rule_id, adjusted_lift
HAVING max(log_p) <= ln({level})
