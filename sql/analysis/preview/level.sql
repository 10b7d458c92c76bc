-- The counted itemsets that are frequent at some threshold, each with the first such rung, and the
-- number of siblings that it could be joined with.
SELECT
    CAST(row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS INTEGER) AS id,
    prefix_id, code, counted.segment_id, support_count, prefix_count, weight, codes, rungs.rung,
    row_number() OVER (PARTITION BY prefix_id ORDER BY code DESC) - 1 AS siblings
FROM {{ counted }} AS counted
JOIN (
    SELECT *, lag(min_count) OVER (PARTITION BY segment_id ORDER BY rung ASC) AS higher
    FROM {{ rungs }}
    WHERE rung < {{ reach }}
) AS rungs
    ON rungs.segment_id = counted.segment_id
    AND support_count >= rungs.min_count
    AND support_count < coalesce(higher, support_count + 1)
