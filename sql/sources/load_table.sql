-- The normalized table. A NULL item stays only where it stands for an empty basket.
CREATE OR REPLACE TABLE {{ target }} AS
SELECT {{ tid }} AS tid, item
FROM (
    SELECT key, item FROM {{ pairs }} WHERE key IS NOT NULL AND item IS NOT NULL
    UNION ALL
    SELECT key, item
    FROM (FROM {{ pairs }} WHERE key IS NOT NULL AND item IS NULL) AS empty
    ANTI JOIN (FROM {{ pairs }} WHERE item IS NOT NULL) AS filled USING (key)
)
ORDER BY 1, 2
