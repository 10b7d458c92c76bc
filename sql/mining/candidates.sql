-- apriori-gen: C{k} from L{previous_k}. subsetN is the id of the itemset that lacks the N-th item.
SELECT
    row_number() OVER () AS candidate_id,
    p.id AS prefix_id, q.code, p.segment_id, p.min_count,
    q.item_key, xor(p.itemset_key, q.item_key) AS itemset_key,
    {columns},
    least({subset_supports}) AS upper_bound,
    -- PASCAL: if any subset is no generator, the bound is the support, and nothing is counted.
    {all_generators} AS is_open
-- The join step: p and q agree on all but their last items.
FROM {previous} AS p
JOIN {previous} AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
-- The prune step: every other subset must be frequent too. A path is (prefix, code) as one key.
{prune}
