-- A few giant baskets hold most of the pairs, but cannot make one frequent by themselves. So they
-- are only searched for the pairs that the other baskets bring near enough to the threshold.
WITH pair AS MATERIALIZED (
{pairs}
)
SELECT code1, code2, CAST(sum(support_count) AS BIGINT) AS support_count
FROM (
    SELECT code1, code2, support_count FROM pair
    UNION ALL
    SELECT code1, code2, weight FROM ({found}) AS found
) AS parts
GROUP BY code1, code2
