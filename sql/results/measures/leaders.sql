-- The rules of highest leverage, the best one of each itemset.
SELECT rule_id
FROM (
    SELECT
        rule_id,
        {leverage} AS leverage,
        {confidence} AS confidence,
        row_number() OVER (PARTITION BY itemset_id ORDER BY {order}) AS place
    FROM {rules} AS rule
) AS ranked
WHERE place = 1
ORDER BY leverage DESC, confidence DESC, rule_id
LIMIT {count}
