-- The carts' items, those that no rule can use first, with the number of all and of the others.
SELECT item, is_known, count(*) OVER (), sum(is_known) OVER ()
FROM (
    SELECT line.item, max(CASE WHEN meaning.item_id IS NULL THEN 0 ELSE 1 END) AS is_known
    FROM (SELECT DISTINCT segment_id, item FROM {{ lines }} AS line WHERE item IS NOT NULL) AS line
    LEFT JOIN {{ meanings }} AS meaning
        ON meaning.segment_id = line.segment_id AND meaning.item = {{ item }}
    GROUP BY line.item
) AS met
ORDER BY is_known ASC, item ASC
LIMIT 10
