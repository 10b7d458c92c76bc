-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list_filter(codes, lambda code: get_bit(frequent, code) = 1) AS codes
    FROM {{ baskets }}
    CROSS JOIN (SELECT bitstring_agg(code, 0, {{ last_code }}) AS frequent FROM {{ items }}) AS mask
) AS trimmed
GROUP BY segment_id, codes
