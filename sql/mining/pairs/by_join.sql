-- Each pair of items in each basket, by a self-join.
SELECT a.code AS code1, b.code AS code2, CAST(sum(a.weight) AS BIGINT) AS support_count
FROM {{ basket_items }} AS a
JOIN {{ basket_items }} AS b ON b.basket = a.basket AND a.code < b.code
GROUP BY a.code, b.code
HAVING sum(a.weight) >= (SELECT min(min_count) FROM {{ items }})
