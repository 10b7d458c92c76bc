-- apriori-gen: the candidates that are one item longer than the itemsets of a level.
WITH joined AS (
    -- The join step: p and q agree on all but their last items.
    SELECT
        p.id * 2147483648 + q.code AS candidate_id, p.id AS prefix_id, q.code, q.id AS sibling_id,
        least(p.support_count, q.support_count) AS bound,
        CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarer,
        p.is_generator AND q.is_generator AS of_generators,
        len(p.subset_ids) AS subsets, unnest(p.subset_ids) AS subset_id
    FROM {{ previous }} AS p
    JOIN {{ previous }} AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
        {{ in_chunk }}
    {{ permitted }}
),
pruned AS (
    -- The prune step: each subset of p, with q's last item, must be frequent too. If p is no
    -- generator, the one subset that has the same baskets vouches for the rest.
    SELECT
        candidate_id, joined.prefix_id, joined.code, sibling_id, subsets, s.id, s.min_count,
        least(bound, s.support_count) AS bound,
        CASE WHEN bound <= s.support_count THEN rarer ELSE s.id END AS rarer,
        of_generators AND s.is_generator AS of_generators
    FROM joined
    JOIN {{ previous }} AS s
        ON s.prefix_id * 2147483648 + s.code = subset_id * 2147483648 + joined.code
)
-- PASCAL: unless all subsets are generators, the bound is the support, and nothing is counted.
SELECT
    candidate_id, prefix_id, code, min_count,
    bound AS upper_bound, rarer AS rarest_subset, of_generators AS is_open,
    {{ one_subset }} AS subset_ids
FROM pruned
WHERE subsets = 1
{{ regrouped }}
