-- The number of baskets that hold each item.
SELECT code, count(*) AS support_count
FROM (SELECT unnest(codes) AS code FROM {{ baskets }}) AS basket_item
GROUP BY code
