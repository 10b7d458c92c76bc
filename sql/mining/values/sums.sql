-- What each itemset of this level is worth: its own lines in the baskets that hold it all, and
-- the whole of those baskets. A line that two of its items stand for counts once.
SELECT id, item_value, basket_value
FROM (SELECT id, sum(basket_value) AS basket_value FROM {{ cover }} AS cover GROUP BY id) AS whole
JOIN (
    SELECT cover.id, sum(line.line_value) AS item_value
    FROM {{ cover }} AS cover
    JOIN (
        SELECT DISTINCT id, code FROM {{ members }} AS member JOIN {{ sold_as }} AS sold_as USING (item_id)
    ) AS own_codes ON own_codes.id = cover.id
    JOIN {{ lines }} AS line
        ON line.basket * 2147483648 + line.code = cover.basket * 2147483648 + own_codes.code
    GROUP BY cover.id
) AS own USING (id)
