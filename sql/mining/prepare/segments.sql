-- N and the threshold of each segment. Without --by, all baskets are in segment 0.
SELECT segment_id, segment, baskets, items, CAST({{ min_count }} AS BIGINT) AS min_count
FROM (
    SELECT segment_id, CAST(sum(baskets) AS BIGINT) AS baskets FROM {{ sizes }} GROUP BY segment_id
) AS totals
JOIN (
    SELECT segment_id, segment, count(CASE WHEN line_count > 0 THEN code END) AS items
    FROM {{ codes }}
    GROUP BY segment_id, segment
) AS named USING (segment_id)
