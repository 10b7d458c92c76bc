-- The frequent itemsets.
SELECT
    itemset.itemset_id AS itemset_id,
    itemset.items AS items,
    itemset.size AS size,
    itemset.support_count AS support_count,
    CAST(itemset.support_count AS DOUBLE) / segments.baskets AS support
    {{ more_columns }}
FROM {{ itemsets }} AS itemset
JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
{{ where }}
