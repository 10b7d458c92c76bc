-- Each claim beside a simpler one, in which an item is dropped or gives way to an ancestor.
-- (a, b, c) are the rule's f11, f10 and f01 among the `total` baskets of the simpler antecedent.
SELECT
    step.*,
    CAST(coalesce(side.support_count, step.baskets) AS DOUBLE) AS total,
    CAST(step.support_count AS DOUBLE) AS a,
    CAST(step.side_count - step.support_count AS DOUBLE) AS b,
    CAST(whole.support_count - step.support_count AS DOUBLE) AS c
FROM (
    SELECT claim.*, xor(side_key, change) AS simpler_key, side_size - lost AS simpler_size
    FROM ({{ claims }}) AS claim
    JOIN (
        {{ changes }}
    ) AS changes USING (item_id)
) AS step
-- An itemset that holds both an item and its ancestor was never counted, and drops out here.
JOIN {{ itemsets }} AS whole
    ON whole.itemset_key = xor(simpler_key, other_key)
    AND whole.segment_id = step.segment_id
    AND whole.size = simpler_size + other_size
LEFT JOIN {{ itemsets }} AS side ON side.itemset_key = simpler_key AND side.segment_id = step.segment_id
