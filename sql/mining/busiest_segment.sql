-- The segment with the most rows.
SELECT segment_id FROM {{ rows }} AS found GROUP BY segment_id ORDER BY count(*) DESC, segment_id ASC LIMIT 1
