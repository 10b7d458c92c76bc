-- The range of the frequent items' codes, the number of pairs that they could form, and more.
SELECT
    min(first_code), max(last_code), max(last_code - first_code) + 1,
    sum(items * (items - 1) // 2), min(min_count), count(*)
FROM (
    SELECT min(code) AS first_code, max(code) AS last_code, count(*) AS items, min_count
    FROM {{ items }}
    GROUP BY segment_id, min_count
) AS segments
