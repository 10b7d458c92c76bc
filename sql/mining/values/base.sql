-- The baskets that hold each frequent item.
SELECT item_id AS id, item_code AS code, basket, max(basket_value) AS basket_value
FROM {{ lines }} AS line
JOIN {{ sold_as }} AS sold_as USING (code)
GROUP BY item_id, item_code, basket
