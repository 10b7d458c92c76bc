-- The pairs that begin a candidate of pass 3. Later passes need no others.
SELECT prefix.code AS code1, pair.code AS code2, pair.id
FROM {{ pairs }} AS pair
JOIN {{ items }} AS prefix ON prefix.id = pair.prefix_id
WHERE pair.id IN (SELECT unnest([prefix_id, subset_ids[2]]) FROM {{ candidates }} WHERE is_open)
