UNION ALL
SELECT
    candidate_id, min(prefix_id), min(code), min(min_count),
    min(bound), arg_min(rarer, bound), bool_and(of_generators),
    list(id) || [min(sibling_id)]
FROM pruned
WHERE subsets > 1
GROUP BY candidate_id
HAVING count(*) = min(subsets)
