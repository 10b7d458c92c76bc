-- The itemsets that can grow. Those of one rung and breadth make a stratum (Chen, 1992), and `cost`
-- splits a rung's candidates evenly among its strata. An itemset that keeps most of its prefix's
-- baskets may head a vast subtree, so half of a stratum's mass goes by that promise.
SELECT
    *,
    power(2e0, breadth + 5e-1) * (1 + max(breadth) OVER (PARTITION BY rung)) AS cost,
    weight / sum(weight) OVER (PARTITION BY rung, breadth)
        + promise / sum(promise) OVER (PARTITION BY rung, breadth) AS mass
FROM (
    SELECT
        *,
        floor(ln(siblings + 5e-1) / ln(2e0)) AS breadth,
        weight * power(1 + CAST(support_count AS DOUBLE) / prefix_count, least(siblings, 20))
            AS promise
    FROM {{ level }}
    WHERE siblings > 0 AND rung < {{ reach }}
) AS growing
