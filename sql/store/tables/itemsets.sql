-- The itemsets, each with its items in order.
WITH itemset AS (SELECT * FROM {{ itemsets }} AS itemset)
SELECT
    itemset_id, segment_id, size, support_count, itemset_key, item_ids, items
    {{ label_column }}
    {{ values }}
FROM itemset
JOIN (
    SELECT
        itemset_id,
        list(item ORDER BY item_id ASC) AS items, list(label ORDER BY item_id ASC) AS labels
    FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM itemset) AS member
    JOIN {{ items }} USING (item_id)
    GROUP BY itemset_id
) AS decoded USING (itemset_id)
{{ join_values }}
