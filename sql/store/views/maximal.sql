-- Maximal: no itemset with one more item is frequent.
WHERE NOT EXISTS (SELECT 1 FROM {{ links }} AS link WHERE link.subset_id = itemset.itemset_id)
