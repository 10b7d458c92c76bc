-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
-- A list with a flag for each code spares a join, and the shuffle that would follow it.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list_filter(codes, lambda code: frequent[code]) AS codes
    FROM {{ baskets }}
    CROSS JOIN (
        SELECT list(item_id IS NOT NULL ORDER BY code ASC) AS frequent
        FROM (SELECT unnest(range(1, max(code) + 1)) AS code FROM {{ items }}) AS every_code
        LEFT JOIN {{ items }} USING (code)
    ) AS mask
) AS trimmed
GROUP BY segment_id, codes
