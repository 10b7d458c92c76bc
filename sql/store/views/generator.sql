-- A generator has less support than each of its subsets, the empty one included.
WHERE itemset.support_count < segments.baskets
    AND NOT EXISTS (
        SELECT 1 FROM {{ links }} AS link
        WHERE link.itemset_id = itemset.itemset_id AND link.subset_count = link.support_count
    )
