-- Support: the baskets that hold a candidate's prefix, and its last item too.
SELECT candidate_id, CAST(sum(prefix.weight) AS BIGINT) AS support_count
FROM {{ candidates }} AS candidate
JOIN {{ cover }} AS prefix ON prefix.id = candidate.prefix_id
JOIN {{ base }} AS last_item ON last_item.basket = prefix.basket AND last_item.code = candidate.code
WHERE is_open
GROUP BY candidate_id
