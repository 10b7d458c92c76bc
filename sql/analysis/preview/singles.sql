-- The frequent items, in the form that the walk's levels have.
SELECT
    prefix_id, code, segment_id, support_count,
    support_count AS prefix_count, 1e0 AS weight, [code] AS codes
FROM {{ items }}
