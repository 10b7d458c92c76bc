-- The source rows that leave no trace: those with no key, and item-less ones in a filled basket.
SELECT sum(lines) FILTER (key IS NULL),
    sum(lines) FILTER (item IS NULL AND key IN (SELECT key FROM {{ pairs }} WHERE item IS NOT NULL))
FROM {{ pairs }}
