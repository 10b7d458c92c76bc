-- The most items that are sure to be frequent together with some itemset of the level below:
-- those that, between them, miss too few of its baskets to bring it under the threshold.
SELECT segment_id, count(*) AS shared
FROM (
    SELECT
        prefix.id, prefix.segment_id, prefix.support_count - prefix.min_count AS spare,
        sum(prefix.support_count - child.support_count) OVER (
            PARTITION BY prefix.id ORDER BY child.support_count DESC, child.id ASC
        ) AS missed
    FROM {{ level }} AS child
    JOIN {{ previous }} AS prefix ON prefix.id = child.prefix_id
) AS extensions
WHERE missed <= spare
GROUP BY id, segment_id
ORDER BY shared DESC, segment_id ASC
LIMIT 1
