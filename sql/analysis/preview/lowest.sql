-- The segments, each at the lowest of its thresholds.
SELECT segment_id, segment, baskets, items, CAST(lowest.min_count AS BIGINT) AS min_count
FROM {{ segments }} AS segments
JOIN (SELECT segment_id, min(min_count) AS min_count FROM {{ rungs }} GROUP BY segment_id) AS lowest
    USING (segment_id)
