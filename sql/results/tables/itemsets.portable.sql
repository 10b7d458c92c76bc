-- The itemsets of every level, each with its items in order and the ids of its subsets.
WITH itemset AS (
{levels}
)
SELECT
    id AS itemset_id, segment_id, size, support_count, itemset_key, item_ids, subset_ids, items
    {label_column}
    {values}
FROM itemset
JOIN (
    SELECT id, list(item ORDER BY item_id ASC) AS items, list(label ORDER BY item_id ASC) AS labels
    FROM (SELECT id, unnest(item_ids) AS item_id FROM itemset) AS member
    JOIN {items} USING (item_id)
    GROUP BY id
) AS decoded USING (id)
{join_values}
