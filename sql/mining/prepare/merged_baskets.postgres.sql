-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
-- The frequent codes are most often the highest, and then a binary search finds where they begin.
-- Otherwise the subquery of IN is hashed once, and not run for each basket.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT
        segment_id,
        CASE
            WHEN (SELECT min(code) + count(*) - 1 FROM {{ items }}) = {{ last_code }}
            THEN codes[width_bucket((SELECT min(code) - 1 FROM {{ items }}), codes) + 1:]
            ELSE list_filter(codes, lambda one: one IN (SELECT code FROM {{ items }}))
        END AS codes
    FROM {{ baskets }}
) AS trimmed
GROUP BY segment_id, codes
