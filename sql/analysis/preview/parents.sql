-- The itemsets that can grow. Those of one rung and breadth have subtrees of a like size, and make
-- a stratum (Chen, 1992). `cost` splits a rung's candidates evenly among its strata.
SELECT *, power(2e0, breadth + 5e-1) * (1 + max(breadth) OVER (PARTITION BY rung)) AS cost
FROM (
    SELECT *, floor(ln(siblings + 5e-1) / ln(2e0)) AS breadth
    FROM {level}
    WHERE siblings > 0 AND rung < {reach}
) AS growing
