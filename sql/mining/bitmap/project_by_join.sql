-- The same projection by joins, which costs more for short baskets and less for very long ones.
SELECT code1 AS owner, list(code2) AS codes, weight
FROM ({found}) AS found
GROUP BY code1, basket, weight
HAVING count(*) >= 2
