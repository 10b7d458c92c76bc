-- What each pass did. The self-join makes a candidate of every two itemsets that share a prefix.
SELECT
    size,
    CAST(joined AS BIGINT) AS joined,
    CAST(coalesce(candidates, joined) AS BIGINT) AS candidates,
    CAST(frequent AS BIGINT) AS frequent,
    counting,
    CAST(seconds AS DOUBLE) AS seconds
FROM (
{passes}
) AS pass (size, candidates, frequent, counting, seconds)
JOIN (
    SELECT 1 AS size, sum(items) AS joined FROM {segments}
    UNION ALL
    SELECT size + 1, sum(siblings * (siblings - 1) // 2)
    FROM (
        SELECT size, count(*) AS siblings
        FROM {itemsets} AS itemset
        GROUP BY size, prefix_id
    ) AS families
    GROUP BY size
    HAVING sum(siblings) > 1
) AS joins USING (size)
