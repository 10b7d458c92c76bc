-- The same projection by joins, which costs more for short baskets and less for very long ones.
-- The sum in the last key keeps the planner from pairing the items first.
SELECT pair.code1 AS owner, list(pair.code2) AS codes, a.weight
FROM {{ pairs }} AS pair
JOIN {{ basket_items }} AS a ON a.code = pair.code1
JOIN {{ basket_items }} AS b ON b.basket * 2147483648 + b.code = a.basket * 2147483648 + pair.code2
GROUP BY pair.code1, a.basket, a.weight
HAVING count(*) >= 2
