WITH joined AS (
    {{ use("mining/join") | indent }}
),
-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so it is looked up in the level below.
found AS (
    SELECT
        candidate.prefix_id, candidate.code, candidate.min_count, sibling_id, wanted, subset.id,
{% if condensed %}
        candidate.heads,
        least(fewest_heads, CASE WHEN subset.is_generator THEN subset.heads END) AS fewest_heads,
{% endif %}
{% if counts %}
        candidate.support_count,
{% endif %}
        least(upper_bound, subset.support_count) AS upper_bound,
        CASE WHEN upper_bound <= subset.support_count THEN rarest_subset ELSE subset.id END
            AS rarest_subset,
        needs_count AND subset.is_generator AS needs_count
    FROM (
        SELECT *, len(prefix_subsets) AS wanted, unnest(prefix_subsets) AS subset_id FROM joined
    ) AS candidate
    -- Its prefix is that subset, and its last item is the candidate's.
    JOIN {{ level }} AS subset
        ON {{ same_subset }}
)
SELECT
    prefix_id, code, min_count, upper_bound, rarest_subset, needs_count,
{% if condensed %}
    heads, fewest_heads,
{% endif %}
{% if counts %}
    support_count,
{% endif %}
    [id, sibling_id] AS subset_ids
FROM found
WHERE wanted = 1
{% if several_subsets %}
UNION ALL
-- A candidate that needs several subsets survives only if all of them were found.
SELECT
    prefix_id, code, min(min_count), min(upper_bound), arg_min(rarest_subset, upper_bound),
    bool_and(needs_count),
{% if condensed %}
    min(heads), min(fewest_heads),
{% endif %}
{% if counts %}
    min(support_count),
{% endif %}
    list(id) || [min(sibling_id)]
FROM found
WHERE wanted > 1
GROUP BY prefix_id, code
HAVING count(*) = min(wanted)
{% endif %}
