-- Pass 2. C2 is every pair of frequent items and none can be pruned, so pairs are counted directly.
SELECT
    p.id * 2147483648 + q.code AS candidate_id, p.id AS prefix_id, q.code, p.min_count,
    least(p.support_count, q.support_count) AS upper_bound,
    CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
    [q.id] AS subset_ids, pair.support_count
FROM (
{{ pairs }}
) AS pair
JOIN {{ items }} AS p ON p.code = pair.code1
JOIN {{ items }} AS q ON q.code = pair.code2
{{ permitted }}
