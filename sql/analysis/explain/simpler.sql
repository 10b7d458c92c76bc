-- The rules with the same consequent, whose antecedents follow from this rule's: they hold some of
-- its items or their ancestors, or nothing. Their counts are among the stored itemsets.
WITH rule AS (
    SELECT kept.*, right_side.itemset_key AS right_key
    FROM {{ rules }} AS kept
    JOIN {{ itemsets }} AS right_side ON right_side.itemset_id = kept.consequent_id
    WHERE rule_id = {{ rule_id }}
),
given AS (
    SELECT unnest(item_ids) AS item_id
    FROM {{ itemsets }}
    WHERE itemset_id IN (SELECT antecedent_id FROM rule)
),
implied AS (
    SELECT item_id FROM given
    UNION
    SELECT ancestor_id FROM {{ ancestors }} WHERE item_id IN (SELECT item_id FROM given)
),
sides AS (
    SELECT side.itemset_id, side.support_count, side.size, side.{{ labels }} AS names,
        xor(side.itemset_key, rule.right_key) AS whole_key,
        side.size + rule.consequent_size AS whole_size,
        rule.segment_id
    FROM {{ itemsets }} AS side
    JOIN rule ON rule.segment_id = side.segment_id AND rule.antecedent_id <> side.itemset_id
    WHERE side.itemset_id IN (
        SELECT itemset_id
        FROM (SELECT itemset_id, size, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
        WHERE item_id IN (SELECT item_id FROM implied)
        GROUP BY itemset_id, size
        HAVING count(*) = size
    )
)
SELECT side_text, rule_id, hits, trials, count(*) OVER ()
FROM (
    SELECT
        array_to_string(side.names, ', ') AS side_text, kept.rule_id, side.size, side.itemset_id,
        whole.support_count AS hits, side.support_count AS trials
    FROM sides AS side
    JOIN {{ itemsets }} AS whole
        ON whole.itemset_key = side.whole_key
        AND whole.segment_id = side.segment_id
        AND whole.size = side.whole_size
    LEFT JOIN (
        SELECT * FROM {{ rules }} WHERE consequent_id IN (SELECT consequent_id FROM rule)
    ) AS kept ON kept.antecedent_id = side.itemset_id
    UNION ALL
    SELECT NULL, NULL, 0, 0, consequent_support_count, baskets FROM rule
) AS simpler
ORDER BY CAST(hits AS DOUBLE) / trials DESC, size ASC, itemset_id ASC
LIMIT {{ most }}
