-- The itemsets, each with its items in order.
SELECT
    itemset_id, segment_id, size, support_count, itemset_key, item_ids,
    list_select(all_items, item_ids) AS items
    {{ labels }}
    {{ values }}
FROM {{ itemsets }} AS itemset
CROSS JOIN (
    SELECT list(item ORDER BY item_id ASC) AS all_items, list(label ORDER BY item_id ASC) AS all_labels
    FROM {{ items }}
) AS dictionary
{{ join_values }}
