-- What each pass did. The self-join makes a candidate of every two itemsets that share a prefix.
SELECT
    pass.size,
    CAST(coalesce(joined, candidates) AS BIGINT) AS joined,
    CAST(coalesce(candidates, joined) AS BIGINT) AS candidates,
    CAST(frequent AS BIGINT) AS frequent,
    counting,
    CAST(seconds AS DOUBLE) AS seconds
FROM (
{{ passes }}
) AS pass (size, candidates, frequent, counting, seconds)
LEFT JOIN (
    SELECT size + 1 AS size, sum(siblings * (siblings - 1) // 2) AS joined
    FROM (
        SELECT size, count(*) AS siblings FROM {{ itemsets }} AS itemset GROUP BY size, prefix_id
    ) AS families
    GROUP BY size
) AS joins ON joins.size = pass.size
WHERE pass.size = 1 OR joined > 0
