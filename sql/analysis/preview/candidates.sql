-- The join step, for the sampled parents. A sample lacks most subsets, so only pairs can prune.
SELECT
    row_number() OVER () AS candidate_id,
    p.id AS prefix_id, q.code, p.segment_id, p.new_weight AS weight, p.codes || [q.code] AS codes,
    p.support_count AS prefix_count, TRUE AS is_open
FROM {{ parents }} AS p
JOIN {{ level }} AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
WHERE q.rung < {{ reach }}
    AND CAST(p.code AS BIGINT) * 2147483648 + q.code IN (
        SELECT CAST(codes[1] AS BIGINT) * 2147483648 + code FROM {{ pairs }}
    )
