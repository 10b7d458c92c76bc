-- The frequent pairs, where the walk starts. Each stands only for itself.
SELECT
    renumbered.id AS prefix_id, pair.code, pair.segment_id, pair.support_count,
    first_item.support_count AS prefix_count, 1e0 AS weight, [first_item.code, pair.code] AS codes
FROM {{ pairs }} AS pair
JOIN {{ items }} AS first_item ON first_item.id = pair.prefix_id
JOIN {{ walked }} AS renumbered ON renumbered.code = first_item.code
