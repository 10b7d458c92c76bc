-- Closed: no itemset with one more item has the same support.
WHERE NOT EXISTS (
    SELECT 1 FROM {{ links }} AS link
    WHERE link.subset_id = itemset.itemset_id AND link.subset_count = link.support_count
)
