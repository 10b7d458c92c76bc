-- Pass 2. C2 is every pair of frequent items and none can be pruned, so pairs are counted directly.
SELECT
    p.id AS prefix_id, q.code, p.segment_id, p.min_count,
    q.item_key, xor(p.itemset_key, q.item_key) AS itemset_key,
    p.item1, q.item1 AS item2, q.id AS subset1, p.id AS subset2,
    least(p.support_count, q.support_count) AS upper_bound,
    pair.support_count
FROM (
{pairs}
) AS pair
JOIN {items} AS p ON p.code = pair.code1
JOIN {items} AS q ON q.code = pair.code2
