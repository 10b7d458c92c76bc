-- Leverage is less than support, so no rule with fewer baskets than N times the K-th leverage can
-- be among the best. Go down to that count, but by steps, since the bound rises on the way.
SELECT segment_id, segment, baskets, items, CAST(least(min_count, greatest(
    {{ floor }}, min_count * {{ kept_percent }} // 100, coalesce(least_excess // baskets + 1, 1)
)) AS BIGINT) AS min_count
FROM {{ segments }} AS segments
LEFT JOIN {{ cutoffs }} AS cutoffs USING (segment_id)
