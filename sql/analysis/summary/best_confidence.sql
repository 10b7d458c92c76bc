-- The highest confidence that any rule could have had. A one-item consequent always gives it.
SELECT max(CAST(link.support_count AS DOUBLE) / subset.support_count)
FROM (SELECT support_count, unnest(subset_ids) AS subset_id FROM {itemsets} WHERE size > 1) AS link
JOIN {itemsets} AS subset ON subset.itemset_id = link.subset_id
