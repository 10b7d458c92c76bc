-- The names of some segments, in order.
SELECT segment_id, coalesce(CAST(segment AS VARCHAR), 'NULL') AS segment_name
FROM {{ segments }}
WHERE segment_id IN ({{ ids }})
ORDER BY segment ASC NULLS LAST
