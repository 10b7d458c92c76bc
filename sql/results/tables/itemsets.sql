-- The itemsets of every level, each with its items in order and the ids of its subsets.
SELECT
    id AS itemset_id, segment_id, size, support_count, itemset_key, item_ids, subset_ids,
    list_select(all_items, item_ids) AS items
    {labels}
    {values}
FROM (
{levels}
) AS itemset
CROSS JOIN (
    SELECT list(item ORDER BY item_id ASC) AS all_items, list(label ORDER BY item_id ASC) AS all_labels
    FROM {items}
) AS dictionary
{join_values}
