-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT candidate_id, CAST(sum(CAST({{ bits }} AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
FROM {{ candidates }} AS candidate
JOIN {{ cover }} AS prefix ON prefix.id = candidate.prefix_id
JOIN {{ base }} AS last_item ON last_item.slot = prefix.block * {{ span }} + candidate.code
WHERE is_open
GROUP BY candidate_id
